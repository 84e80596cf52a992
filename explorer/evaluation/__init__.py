"""Gold labels, the files of shared tasks, and how well scores agree with them."""
