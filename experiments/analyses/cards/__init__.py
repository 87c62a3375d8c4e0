"""Tactics cards: a few rules, found by simulation for one scenario, that a person can follow at the table."""

from .card import Card, make_card

__all__ = ["Card", "make_card"]
