"""How a haemorrhage ends (4.4.3)."""

import pytest

from rixe.sim.core.state import Status
from rixe.sim.fluid.events import Event
from support.fluid import fighter, table

BLEEDING = {"hp": 0, "status": "down", "wounds": [6], "bleeding": 2}


def won_beside_a_bleeder(*faces, skills=None, **rules):
    """A fells the last foe in round 1. The dice are those after the fight."""
    party = [fighter("A", skills=skills or {}), fighter("C", state=BLEEDING | {"bleeding": 1})]
    made = table(party, fighter("B", minion=True, hp=1), rules=rules)
    made["C"].bleeds_from = 2
    return made.round(9, 2, *faces)


@pytest.mark.parametrize(("faces", "status"), [((7, 7), Status.DOWN), ((3, 3, 1, 5, 5, 9), Status.DEAD)])
def test_a_haemorrhage_is_rolled_out_when_the_fight_ends(faces, status):
    made = won_beside_a_bleeder(*faces)
    assert (made["C"].status, made["C"].dying) == (status, False)
    assert made.events(Event.BLEEDS_ON)[0][1] == (status == Status.DEAD)


def test_read_literally_a_haemorrhage_brings_one_test():
    made = won_beside_a_bleeder(3, 3, haemorrhage="one_test")  # 8 is a failure, and no new haemorrhage
    assert (made["C"].status, made["C"].dying) == (Status.DOWN, False)


@pytest.mark.parametrize(
    ("skills", "aftercare", "tended"),
    [({"medicine": 1}, "medic", True), ({}, "medic", False), ({}, "anyone", True), ({"medicine": 1}, "nobody", False)],
)
def test_those_who_hold_the_field_tend_their_own(skills, aftercare, tended):
    made = won_beside_a_bleeder(*[8] * (1 if aftercare == "anyone" else 2), skills=skills, aftercare=aftercare)
    assert (made["C"].treated, made["C"].dying, made["C"].status) == (tended, False, Status.DOWN)
