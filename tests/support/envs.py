"""Scenarios for the environments' corner cases."""

# The first side has won by the end of the first round, before anybody arrives to be asked anything.
NO_DECISION = {
    "system": "rpg2",
    "side": [
        {"name": "late", "goal": {"survive": 1}, "fighter": [{"like": "guard", "arrives": 3}]},
        {"name": "later", "fighter": [{"like": "bandit", "arrives": 3}]},
    ],
}
