"""The agents that look ahead: `search` and `master`."""
