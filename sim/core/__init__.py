"""The state machine that every system runs on: records, dice, decisions, events, rounds and endings."""
