"""What a system declares to the rest of rixe."""
