"""Finding the passages that a corpus repeats. docs/methods.md describes the method."""
