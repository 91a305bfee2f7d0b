"""Agents whose tool loops are scripted. A model wrote them without seeing the learner's code."""
