"""Association scores, ego graphs and communities."""
