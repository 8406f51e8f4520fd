"""What a ruleset gives the engine, how it is found and run, and how its state is stored and upgraded."""
