"""Scenes drawn as SVG. Colours are CSS classes and variables, so one drawing serves both themes."""
