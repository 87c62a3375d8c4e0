"""Tactics files: ordered "if ... then ..." rules, read from TOML and run as data by one compiled interpreter."""
