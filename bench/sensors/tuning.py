"""The two homes that may be looked at while tuning."""

from sensors.tuning_bungalow import bungalow
from sensors.tuning_terrace import terrace
from sensors.world import Fortnight


def homes(seed: int) -> list[Fortnight]:
    """The seed moves routines, noise and dropouts. The troubles keep their times."""
    return [terrace(seed), bungalow(seed)]
