"""The pages of an event that is played in one room: the projector, the referees' desk and the printouts."""
