"""The builder, in which an organiser writes the club's own rules as sentences."""
