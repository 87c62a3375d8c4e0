"""Recorded fights, weighed afterwards. docs/review.md is its manual."""

from .reviewing import Review, review

__all__ = ["Review", "review"]
