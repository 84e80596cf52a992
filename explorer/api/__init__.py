"""The public Python API, which the command line is built on. See docs/api.md.

Each call imports what it needs, so that no command waits for another's libraries. Its `**keywords` become a typed
table of settings at once, and `takes` refuses any that no table has.
"""
