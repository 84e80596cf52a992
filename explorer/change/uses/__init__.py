"""A vector for each use of a word."""
