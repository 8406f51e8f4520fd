"""Reading a posted form, and keeping what was typed in it."""
