"""Mass combat (4.6): each army is one fighter, whose hit points are its soldiers."""
