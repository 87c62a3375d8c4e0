"""How agents play this system: `basic`, and the words of tactics files."""
