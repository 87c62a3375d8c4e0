"""Gymnasium environments. They stand above the agents, and `rixe.sim` reaches them only by registration strings."""
