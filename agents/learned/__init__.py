"""Trained policies: their files, and the network that plays them inside the compiled loop. No PyTorch is needed."""
