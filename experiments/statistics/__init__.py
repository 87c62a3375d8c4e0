"""Intervals, the summary of a run, and its verdict in words."""
