"""What chases and debates share: opposed rolls, and all that a character can put into one (3.2, 3.4)."""
