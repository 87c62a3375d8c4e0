"""Compiles rules with Numba. Only `kernel` and `cache` are meant to be imported from outside this folder."""
