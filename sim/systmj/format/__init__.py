"""How scenario files write this system's fighters."""
