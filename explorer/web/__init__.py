"""The app. Each view has a folder, and each panel a module."""
