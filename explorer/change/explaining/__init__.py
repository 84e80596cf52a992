"""What lies behind a change: from what to what, of what kind, and how firmly."""
