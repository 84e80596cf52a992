"""The Corpora view."""
