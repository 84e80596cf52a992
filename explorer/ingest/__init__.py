"""From files to a stored corpus: documents, sentences, tokens and counts."""
