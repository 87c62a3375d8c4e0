"""Degenesis, from a French summary of its rules. The summary numbers no section, so rules cite its headings."""
