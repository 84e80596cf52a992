"""The Notebook view."""
