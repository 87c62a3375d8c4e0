"""Whatever chooses, and the loop in which agents and rules take turns. Nothing here names a system."""
