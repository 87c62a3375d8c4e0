"""A fighter's `state`."""

import pytest

from rixe.scenarios import InputError
from rixe.sim.deusex.events import Event
from rixe.sim.deusex.state import Action
from support.deusex import Scene, fencer, gunman, person


def test_a_state_may_be_written_in_french():
    state = {"pv": -1, "munitions": {"pistol": 0}, "réserve deusex": 1, "blessures": 2}
    scene = Scene(gunman("Ann", deusex=2, état=state), person("Bob"), distance=40).rolls()
    ann = scene["Ann"]
    assert (ann.hp, ann.points, ann.wounds, ann.action) == (-1, 1, 2, Action.RELOAD)


def test_a_hold_under_way_goes_on():
    scene = Scene(person("Ann", state={"holding": "Bob"}), fencer("Bob")).rolls(Ann=[1, 2], Bob=[9, 9])
    assert scene.events(Event.BREAKS_FREE)


def test_whoever_has_acted_still_defends():
    scene = Scene(fencer("Ann", state={"acted": True}), fencer("Bob")).rolls(Ann=[9, 9, 9], Bob=[6, 6, 6])
    assert (scene["Ann"].hp, scene["Bob"].hp) == (12, 12)


@pytest.mark.parametrize(
    ("state", "cure"),
    [
        ({"hp": -4}, 'status = "down"'),
        ({"hp": -6, "status": "down"}, 'status = "dead"'),
        ({"hp": -4, "status": "down", "dying": True}, "as dies_in"),
        ({"dies_in": 2}, "those who are down"),
        ({"stress": 2}, "sets stress"),
        ({"deusex": 1}, "its pool is 0"),
        ({"ammo": {"pistol": 16}}, "holds 15"),
        ({"holding": "Bob"}, "out of reach"),
        ({"holding": "Ann"}, "the enemy"),
        ({"hold_wins": 1}, "holds nobody"),
    ],
)
def test_a_state_that_the_sheet_rules_out_is_refused(state, cure):
    with pytest.raises(InputError, match=cure):
        Scene(gunman("Ann", state=state), person("Bob"), distance=10)
