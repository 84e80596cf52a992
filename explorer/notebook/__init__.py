"""The user's own work, which no build touches."""
