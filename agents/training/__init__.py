"""Training a policy. The model and the learner need PyTorch, and nothing else in `agents` imports them."""
