"""The encoder: a model that reads a word in its sentence."""
