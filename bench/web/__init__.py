"""What the web's subjects share: campaigns on throw-away data, a real server on loopback, and its clients."""
