"""Three questions put with polars to a folder from `rixe run bridge-ambush --out FOLDER`."""

import argparse
from pathlib import Path

import polars as pl

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
folder = parser.parse_args().folder

fights = pl.scan_parquet(folder / "fights.parquet")
fighters = pl.scan_parquet(folder / "fighters.parquet").join(fights, on="fight")
won, lost = pl.col("winner").eq_missing(pl.col("side")), pl.col("winner").ne_missing(pl.col("side"))

questions = {
    "Who wins, and how fast?": fights.group_by("winner")
    .agg(fights=pl.len(), median_rounds=pl.col("rounds").median())
    .sort("fights", descending=True),
    "Who dies, even when their side wins?": fighters.with_columns(dead=(pl.col("status") == "dead") | pl.col("dying"))
    .group_by("side", "fighter_id")
    .agg(in_a_win=pl.col("dead").filter(won).mean(), otherwise=pl.col("dead").filter(lost).mean())
    .sort("in_a_win", descending=True, nulls_last=True),
    "How often does a side still win, by who falls first?": fighters.filter(
        pl.col("out_round") == pl.col("out_round").min().over("fight")
    )
    .group_by("side", "fighter_id")
    .agg(fights=pl.len(), wins=won.mean())
    .sort("wins"),
}

with pl.Config(float_precision=3, tbl_rows=20, tbl_hide_dataframe_shape=True, tbl_hide_column_data_types=True):
    for question, answer in questions.items():
        print(question, answer.collect(), sep="\n", end="\n\n")
