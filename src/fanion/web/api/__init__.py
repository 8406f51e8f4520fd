"""`/api/v1`: the same decisions as the pages, played with a seat's token."""
