"""The scorers of change."""
