"""Running Fanion: Django's settings, the URL table, the middleware, the log and the HTTP server."""
