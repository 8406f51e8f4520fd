"""Notices on their way out by Discord or e-mail, and the pages where people ask for them."""
