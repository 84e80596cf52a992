"""Pictures of networks: looks, layout, and SVG. The page and every export share them."""
