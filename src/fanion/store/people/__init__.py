"""Accounts, who holds each seat, what people write, rate limits and erasure."""
