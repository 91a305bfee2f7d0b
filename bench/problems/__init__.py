"""Generators of requests: maths problems, their look-alikes, traffic, intents and tickets."""
