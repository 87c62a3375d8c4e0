"""DeusEx 001.1. Its book numbers no sections, so the words in brackets are its headings."""
