"""Two simulated homes, model-written and held out.

Whoever works on the watcher must not read this module, the `frozen_*` modules or what they
generate. Report totals only.
"""

from . import frozen_chalet, frozen_duplex
from .world import Fortnight


def homes(seed: int) -> list[Fortnight]:
    """The seed sets the noise, the routines and the day and minute of each trouble."""
    return [frozen_chalet.build(seed), frozen_duplex.build(seed)]
