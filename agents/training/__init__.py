"""Training a policy. This needs PyTorch, and nothing else in `agents` imports it."""
