"""Between a scenario and a fight's record, in both directions."""
