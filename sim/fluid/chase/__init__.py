"""Chases (4.8): the margin of an opposed roll widens or narrows the gap."""
