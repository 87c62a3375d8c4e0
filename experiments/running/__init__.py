"""Playing fights by the thousand."""
