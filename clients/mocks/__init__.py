"""Providers on loopback: one scripted model behind each protocol, and a record of what they were sent."""
