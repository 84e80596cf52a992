"""Words that come and go: how often each is used, and what takes its place."""
