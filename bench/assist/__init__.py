"""A household that talks to the real Home Assistant. Only `house` and `entities` import it."""
