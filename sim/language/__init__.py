"""English and French: translation, and names as people type them."""
