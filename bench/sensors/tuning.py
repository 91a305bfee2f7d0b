"""The homes that may be looked at while tuning."""

from sensors import tuning_cottage, tuning_townhouse
from sensors.tuning_bungalow import bungalow
from sensors.tuning_farm import farm
from sensors.tuning_flat import flat
from sensors.tuning_terrace import terrace
from sensors.world import Fortnight


def homes(seed: int) -> list[Fortnight]:
    """The seed moves routines, noise and dropouts, and in the last two the troubles."""
    builders = (terrace, bungalow, flat, farm, tuning_cottage.build, tuning_townhouse.build)
    return [build(seed) for build in builders]
