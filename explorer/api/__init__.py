"""The public Python API, which the command line and the app are built on. See docs/api.md."""
