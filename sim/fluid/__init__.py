"""Fluid, by Alexis Flamand. Numbers in brackets are sections of its book."""
