"""Results folders, and the other files that rixe writes."""
