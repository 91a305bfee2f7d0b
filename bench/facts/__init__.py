"""Model-written facts of a household and a small office, with questions in other words."""
