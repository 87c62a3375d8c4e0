"""`check` returns as data what its command prints."""

from rixe.experiments import check
from support.commands import rixe


def test_check_gives_the_commands_json_and_groups_fighters_that_are_alike():
    found = check("bridge-ambush")
    assert found.as_dict() == rixe("check", "bridge-ambush", "--json").json
    assert [side.name for side in found.sides] == ["party", "bandits"]
    groups = [list(group.fighters) for side in found.sides for group in side.groups]
    assert [key for group in groups for key in group] == list(found.agents)
    assert any(group[:2] == ["bandit-1", "bandit-2"] for group in groups)
