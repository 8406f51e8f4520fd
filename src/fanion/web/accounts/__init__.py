"""Getting in: organisers' accounts, invitations, recovery codes and a player's own seat."""
