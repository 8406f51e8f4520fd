"""A map as a file of its own: a PNG, an SVG or a page to print."""
