"""What the organiser does by hand."""
