"""A round saved from a results folder keeps the tactics that were played."""

import pytest

from support.commands import rixe

pytestmark = pytest.mark.xdist_group("systmj")


def test_it_goes_on_as_the_fight_did_once_the_tactics_file_is_gone(tmp_path):
    tactics, folder, saved = tmp_path / "timid.toml", tmp_path / "run", tmp_path / "round.toml"
    tactics.write_text('[[rule]]\nif = "round above 1"\nthen = "flee"\n')
    rixe("run", "troll-ford", "-n", 5, "--seed", 1, "--agent", f"hunters={tactics}", "--out", folder)
    tactics.unlink()
    rixe("replay", folder, "--fight", 0, "--round", 2, "--out", saved)
    whole = rixe("replay", folder, "--fight", 0, "--json").json["events"]
    rest = rixe("replay", saved, "--seed", 1, "--fight", 0, "--json").json["events"]
    assert rest == [event for event in whole if event["round"] >= 2]
    assert [path.name for path in tmp_path.glob("*tactics*")] == ["round.tactics-1.toml"]
