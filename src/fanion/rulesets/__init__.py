"""The rulesets that ship with Fanion. Each is found through its entry point."""
