"""The campaign looked back on: bulletins, the replay, the chronicle and the dice."""
