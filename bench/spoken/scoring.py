"""Which of a pair's statements reached the model."""

from dataclasses import dataclass

from spoken.data import Pair

CHANGE_OUTCOMES = ("Both", "Fresh alone", "Stale alone", "Neither")
ADDITION_OUTCOMES = ("Both", "First hidden", "Later missing", "Neither")


@dataclass(frozen=True)
class Played:
    pair: Pair
    prompt: str
    """For the final question."""
    retired: bool = False
    """Whether the first statement was retired."""

    @property
    def notes(self) -> list[str]:
        return [line for line in self.prompt.split("\n") if line.startswith("- ")]


def change_outcome(played: Played) -> str:
    stale, fresh = played.pair.stale in played.prompt, played.pair.fresh in played.prompt
    if fresh:
        return "Both" if stale else "Fresh alone"
    return "Stale alone" if stale else "Neither"


def addition_outcome(played: Played) -> str:
    first, later = played.pair.stale in played.prompt, played.pair.fresh in played.prompt
    if played.retired or (later and not first):
        return "First hidden"
    if first:
        return "Both" if later else "Later missing"
    return "Neither"
