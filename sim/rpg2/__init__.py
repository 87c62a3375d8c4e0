"""RPG 2.0 (Rapide Petit et Générique). Numbers in brackets are sections of its book."""
