"""A house, and the voice commands that Home Assistant sends from it."""
