"""What the books share: the field, targets, casualties, pursuit and recovery."""
