"""What runs fights: the compiled kernel, its loop and jobs, and who controls each fighter."""
