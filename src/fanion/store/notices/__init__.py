"""Which notices people are owed, and the outbox that holds them until they are sent."""
