"""`replay` returns as data what its command prints."""

import pytest

from rixe.experiments import replay, simulate
from rixe.scenarios import InputError
from support.commands import rixe

pytestmark = pytest.mark.xdist_group("rpg2")


def test_replay_gives_the_commands_json():
    assert (
        replay("bridge-ambush", 1, 3).as_dict()
        == rixe("replay", "bridge-ambush", "--seed", 1, "--fight", 3, "--json").json
    )


def test_replay_of_a_folder_gives_its_stored_fights_and_no_other(tmp_path):
    result = simulate("bridge-ambush", 9, 4, agents={"party": "basic"}, out=tmp_path)
    assert replay(tmp_path).fight == result.summary.typical_fight
    assert (
        list(replay(tmp_path, fight=7).as_dict()["fighters"].values())
        == result.fighters.filter(fight=7).select("status", "dying", "hp").to_dicts()
    )
    with pytest.raises(InputError, match="holds fights 0 to 8"):
        replay(tmp_path, fight=9)
