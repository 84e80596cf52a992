"""Finding the file of an index that is no longer as it was built."""
