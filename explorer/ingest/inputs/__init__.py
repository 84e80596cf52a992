"""From files to dated documents."""
