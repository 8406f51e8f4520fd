"""Bots that play whole campaigns, and the conformance suite that rests on them."""
