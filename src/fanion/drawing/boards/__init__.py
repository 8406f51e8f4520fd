"""One layout for each kind of board, and the pieces that they share."""
