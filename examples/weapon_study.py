"""A designer's study of RPG 2.0's melee weapons, with a chart for each question. It needs matplotlib.

    python examples/weapon_study.py --out study

A thousand duels are drawn, each with its own weapons, skills and armour, and played into one dataset with their events.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rixe.experiments import Results, simulate

WEAPONS = ("dagger", "mace", "long sword", "halberd")
ARMOURS = ((), ("leather tunic",), ("chain shirt",))
SIDES = ("a", "b")


def duel(rng: np.random.Generator) -> dict:
    def duellist(name: str) -> dict:
        gear = {"weapons": [rng.choice(WEAPONS)], "armour": ARMOURS[rng.integers(len(ARMOURS))]}
        return {"name": name, "skills": {"melee": rng.integers(2, 9)}, **gear}

    sides = [{"name": name, "agent": "regular", "fighter": [duellist(name)]} for name in SIDES]
    return {"system": "rpg2", "distance": rng.integers(0, 12), "side": sides}


def share(values: str, by: list[str], rows: pl.DataFrame) -> pl.DataFrame:
    """A mean with its 95% margin. Rows of one scenario are alike, so the margin comes from how scenarios differ."""
    totals = rows.group_by("scenario", *by).agg(total=pl.col(values).sum(), rows=pl.len())
    mean = pl.col("total").sum() / pl.col("rows").sum()
    error = ((pl.col("total") - mean * pl.col("rows")) ** 2).sum().sqrt() / pl.col("rows").sum()
    return totals.group_by(by).agg(mean=mean, margin=1.96 * error, rows=pl.col("rows").sum()).sort(by)


def manoeuvres(results: Results, axes: Axes) -> pl.DataFrame:
    """How often does each manoeuvre hit?"""
    attacks = results.events.filter(kind="attack").with_columns(
        manoeuvre=pl.concat_str("manoeuvre", "style", separator=", ", ignore_nulls=True)
    )
    table = share("success", ["manoeuvre"], attacks).filter(pl.col("rows") >= 100).sort("mean")
    axes.barh(table["manoeuvre"], 100 * table["mean"], xerr=100 * table["margin"])
    axes.set_xlabel("Attacks that land, %")
    return table


def wounds(results: Results, axes: Axes) -> pl.DataFrame:
    """What does each weapon do to each body part?"""
    blows = results.events.filter(pl.col("weapon").is_in(WEAPONS), pl.col("location").is_not_null(), kind="damage")
    table = share("damage", ["weapon", "location"], blows).pivot("location", index="weapon", values="mean")
    points = table.drop("weapon").to_numpy()
    axes.imshow(points, cmap="Oranges", vmin=0, vmax=1.4 * np.nanmax(points), aspect="auto")
    axes.set_xticks(range(points.shape[1]), [part.replace("_", "\n") for part in table.columns[1:]])
    axes.set_yticks(range(len(table)), table["weapon"])
    for (row, column), value in np.ndenumerate(points):
        axes.text(column, row, "" if np.isnan(value) else f"{value:.1f}", ha="center", va="center")
    axes.set_xlabel("Mean points of a wound, after armour")
    return table


def skill_or_steel(results: Results, axes: Axes) -> pl.DataFrame:
    """How much skill makes up for a poor weapon?"""
    sheets = pl.DataFrame(
        {"scenario": name, "side": side["name"], "weapon": own["weapons"][0]["name"], "melee": own["skills"]["melee"]}
        for name, scenario in results.played.items()
        for side in scenario.document()["side"]
        for own in side["fighter"]
    ).with_columns(lead=2 * pl.col("melee") - pl.col("melee").sum().over("scenario"))
    fights = sheets.join(results.fights, "scenario").with_columns(won=pl.col("winner").eq_missing(pl.col("side")))
    table = share("won", ["weapon", "lead"], fights.filter(pl.col("lead").abs() <= 3))
    for (weapon,), curve in table.group_by("weapon", maintain_order=True):
        axes.errorbar(curve["lead"], 100 * curve["mean"], 100 * curve["margin"], marker="o", capsize=2, label=weapon)
    axes.set(xlabel="Lead in melee skill, against any weapon", ylabel="Wins, %")
    axes.legend()
    return table.pivot("weapon", index="lead", values="mean").sort("lead")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, default=Path("study"), help="a new folder, for the tables and the charts")
    parser.add_argument("--duels", type=int, default=1000)
    given = parser.parse_args()
    results = simulate(duel, fights=100, seed=1, draws=given.duels, events=True, out=given.out, progress=True)
    figure, questions = Figure((16, 4.5), layout="constrained"), (manoeuvres, wounds, skill_or_steel)
    with pl.Config(float_precision=2, tbl_rows=20, tbl_hide_dataframe_shape=True, tbl_hide_column_data_types=True):
        for question, axes in zip(questions, figure.subplots(1, len(questions)), strict=True):
            axes.set_title(question.__doc__)
            print(question.__doc__, question(results, axes), sep="\n", end="\n\n")
    figure.savefig(given.out / "charts.png", dpi=90)


if __name__ == "__main__":
    main()
