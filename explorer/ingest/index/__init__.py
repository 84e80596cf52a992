"""From tokens to the stored index."""
