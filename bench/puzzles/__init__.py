"""Scenarios and requests for expansion, and how its answers are scored."""
