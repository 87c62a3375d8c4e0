"""A scenario copies and pickles."""

import copy
import pickle

import pytest

from rixe.scenarios import load, shipped

COPIES = {"deepcopy": copy.deepcopy, "pickle": lambda value: pickle.loads(pickle.dumps(value))}


@pytest.mark.parametrize("copied", COPIES.values(), ids=COPIES)
@pytest.mark.parametrize("name", shipped.encounters())
def test_a_copy_keeps_its_changes_and_agents_and_can_be_changed_again(name, copied):
    scenario = load(name, {"max_rounds": 17})
    scenario = scenario.with_agents({scenario.sides[0].name: "random"})
    assert scenario.cast  # cached, and so copied too
    twin = copied(scenario)
    assert twin == scenario
    assert twin.changed({"title": "Another"}) == scenario.changed({"title": "Another"}) != scenario
