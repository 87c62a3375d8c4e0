"""What a policy is trained on: its fights, and whom it meets in them."""
