"""The four homes that may be looked at while tuning."""

from sensors.tuning_bungalow import bungalow
from sensors.tuning_farm import farm
from sensors.tuning_flat import flat
from sensors.tuning_terrace import terrace
from sensors.world import Fortnight


def homes(seed: int) -> list[Fortnight]:
    """The seed moves routines, noise and dropouts. The troubles keep their times."""
    return [terrace(seed), bungalow(seed), flat(seed), farm(seed)]
