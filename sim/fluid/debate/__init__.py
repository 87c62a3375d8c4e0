"""Debates (4.9): a fight in words, whose damage comes off AUR."""
