"""The events' table, against the counters that the rules keep for the fighters' table."""

import polars as pl
from polars.testing import assert_frame_equal

from rixe.experiments import simulate
from support.modes import every_mode, played_by, scenarios_of

ABILITIES = [
    {"name": "Venom", "on": "hit", "poison": {"damage": "1d2", "rounds": 2}},
    {"name": "Might", "attack": 1, "defence": 1, "damage": 2, "armour": 1, "actions": 1, "regenerates": 1},
]
SCHEMA = {
    "fight": pl.Int64,
    **dict.fromkeys(("round", "step"), pl.Int32),
    **dict.fromkeys(("kind", "event", "actor", "target", "manoeuvre", "style", "weapon"), pl.String),
    "roll": pl.Int32,
    "success": pl.Boolean,
    "location": pl.String,
    "damage": pl.Int32,
}


def _totals(events):
    attacks, damage = events.filter(kind="attack"), events.filter(kind="damage")
    return [
        attacks.group_by("scenario", "fight", fighter_id="actor").agg(attacks=pl.len(), hits=pl.col("success").sum()),
        damage.group_by("scenario", "fight", fighter_id="actor").agg(damage_dealt=pl.col("damage").sum()),
        damage.group_by("scenario", "fight", fighter_id="target").agg(damage_taken=pl.col("damage").sum()),
    ]


@every_mode
def test_events_add_up_to_the_fighters_and_change_no_fight(system, mode):
    scenarios = [played_by(one, agent) for one in scenarios_of(system, mode) for agent in ("veteran", "random")]
    scenarios += [one.changed({"abilities": ABILITIES}) for one in scenarios[-4:] if mode == "skirmish"]
    result = simulate(scenarios, 12, 1, events=True, jobs=1)
    assert result.events.drop("scenario").schema == SCHEMA
    assert_frame_equal(result.fighters, simulate(scenarios, 12, 1, jobs=1).fighters)
    keys, columns = ["scenario", "fight", "fighter_id"], ["attacks", "hits", "damage_dealt", "damage_taken"]
    rows = result.fighters.select(*keys, *columns)
    for totals in _totals(result.events):
        rows = rows.join(totals, keys, "left", suffix="_told")
    for column in columns:
        wrong = rows.filter(pl.col(column) != pl.col(f"{column}_told").fill_null(0))
        assert wrong.select(*keys, column, f"{column}_told").rows()[:5] == [], column
    assert result.events.filter(kind="attack")["manoeuvre"].null_count() == 0
    ends = result.events.group_by("scenario", "fight", maintain_order=True).agg(pl.all().last(), rows=pl.len())
    assert ends["round"].to_list() == result.fights["rounds"].to_list()
    assert (ends["step"] + 1).to_list() == ends["rows"].to_list() and set(ends["event"]) == {"ends"}
