"""A word's senses: found, corrected by the reader, and counted."""
