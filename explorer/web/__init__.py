"""The Dash app. Each module holds one panel."""
