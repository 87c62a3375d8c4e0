"""SYSTMJ, by François and Marceau Dubos. Numbers in brackets are sections of its book."""
