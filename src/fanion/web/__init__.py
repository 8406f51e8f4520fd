"""Pages and the API. Everything here is built from a viewer's view, never from the whole state."""
