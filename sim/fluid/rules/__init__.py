"""The book's rules, and nothing else."""
