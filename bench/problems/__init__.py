"""Generators of maths problems, and of requests that only look like them."""
