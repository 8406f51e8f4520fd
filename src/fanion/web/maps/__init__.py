"""Maps and table plans on a page, or as a file."""
