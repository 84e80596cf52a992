"""Skip-gram spaces, one a period, and their alignment."""
