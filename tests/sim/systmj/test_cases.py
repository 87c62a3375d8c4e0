"""Scenarios that once gave wrong figures."""

import pytest

from rixe.experiments import simulate
from rixe.scenarios import InputError, load
from rixe.sim.core.state import Ending
from rixe.sim.systmj.state import Action, Card
from support import DATA
from support.systmj import BLADE, table
from support.table import Table

pytestmark = pytest.mark.xdist_group("systmj")

CASES = DATA / "cases" / "systmj"


def test_movement_alone_never_wins():
    assert simulate(load(CASES / "systmj-movement-wins.toml"), 200, seed=1, jobs=1).summary.sides["a"].win.mean == 0


def test_a_blow_in_force_does_not_beat_the_stealth_attack():
    scenario = load(CASES / "systmj-strike-beats-sneak.toml")
    strike, sneak = (
        simulate(scenario, 20_000, seed=1, agents=agents, rows=False, jobs=1).summary.fighters["watchman"].damage_taken
        for agents in ({}, {"a": "veteran"})
    )
    # Stealth 75, detection 35, force 39, stealth attack 53, parry 48, and a stiletto's 4, 8 or 14.
    unseen, seen, damage = 0.75 * 0.65, 0.39 * 0.52, 26 / 3
    assert strike.mean == pytest.approx((unseen * 0.39 + (1 - unseen) * seen) * damage, abs=0.1)
    assert sneak.mean == pytest.approx((unseen * 0.53 + 0.75 * 0.35 * seen) * damage, abs=0.1)


def test_percentages_in_a_roster_are_scores(tmp_path):
    def with_roster(path):
        return load(
            {"system": "systmj", "side": [{"name": "a", "roster": str(path)}, {"fighter": {"name": "B"}, "name": "b"}]}
        )

    with pytest.raises(InputError, match="99 or less"):
        with_roster(CASES / "systmj-percentages.csv")
    (tmp_path / "party.csv").write_text((CASES / "systmj-percentages.csv").read_text().replace("100%", "99%"))
    spec = with_roster(tmp_path / "party.csv").fighters[0].spec
    assert (spec.stats.FOR, spec.stats.RES, spec.skills.detection) == (70, 60, 99)


def test_two_who_are_routed_and_rooted_give_in_together():
    rooted = {"move_metres": 0, "state": {"routed": True}}
    assert Table(table(rooted, rooted).scenario).round().fight.ending == Ending.MUTUAL


def test_a_failed_bolt_misses_everyone_that_it_could_have_hit():
    caster = {"weapons": [BLADE], "powers": [{"name": "forked lightning", "score": 50}]}
    played = table(caster, [{"name": "B"}, {"name": "C"}], distance=15).plan("A", Card.ACTION, Action.BOLT).round(99)
    assert (played["A"].attacks, played["A"].hits) == (2, 0)
