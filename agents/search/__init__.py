"""The `search` agent."""
