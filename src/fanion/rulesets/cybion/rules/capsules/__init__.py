"""The capsules: who holds each, how their numbers are typed, and depositing them."""
