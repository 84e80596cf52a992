"""Servers, their guards, and background jobs."""
