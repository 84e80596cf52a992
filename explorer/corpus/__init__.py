"""The stored corpus: its format, vocabulary, periods and concordance."""
