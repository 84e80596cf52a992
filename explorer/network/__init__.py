"""Association scores, ego graphs, communities and layout."""
