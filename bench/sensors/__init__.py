"""Simulated weeks of a home's sensors, with planted faults and causes."""
