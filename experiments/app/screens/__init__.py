"""One module for each screen, or for a large part of one. Each gives a tree of nodes."""
