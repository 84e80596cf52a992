"""The Changes view."""
