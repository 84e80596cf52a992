"""Scorers of change, the rules that decide from them, and their evaluation."""
