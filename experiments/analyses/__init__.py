"""The questions that users ask beyond one run."""
