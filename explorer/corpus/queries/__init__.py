"""Queries: from what is typed, to the forms that each part takes, to the places that match."""
