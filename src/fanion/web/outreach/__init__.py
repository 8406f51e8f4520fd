"""Notices on their way out: worded, then sent to Discord or by e-mail."""
