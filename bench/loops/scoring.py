"""The figures for an agent's run."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from harness.exchanges import parsed_calls
from harness.relay import Relayed
from harness.report import share
from loops.dialogue import is_right
from loops.steps import FOLLOWING, Kind, Step

HEADER = (
    "Steps", "Last fifth: following steps answered", "Last fifth: reports answered",
    "Last fifth: net calls saved", "Answered locally", "Wrong", "Changing calls", "Own calls",
    "Net calls saved",
)  # fmt: skip


@dataclass(frozen=True)
class Taken:
    step: Step
    given: Relayed
    late: bool
    """Whether its conversation is in the last fifth."""

    @property
    def wrong(self) -> bool:
        return self.given.without_backend and not is_right(self.given.message, self.step)

    def changes_alone(self, changing: Collection[str]) -> bool:
        calls = parsed_calls(self.given.message)
        return self.given.without_backend and any(call["name"] in changing for call in calls)


@dataclass(frozen=True)
class Run:
    taken: Sequence[Taken]
    own_calls: int
    late_own_calls: int

    def answered(self, *kinds: Kind) -> str:
        """Rightly and without the model, in the last fifth."""
        steps = [one for one in self.taken if one.late and one.step.kind in kinds]
        right = sum(one.given.without_backend and not one.wrong for one in steps)
        return f"{right} of {len(steps)} ({right / len(steps):.1%})" if steps else "-"

    def cells(self, changing: Collection[str]) -> list[object]:
        local = [one for one in self.taken if one.given.without_backend]
        late_saved = sum(one.late for one in local) - self.late_own_calls
        return [
            len(self.taken),
            self.answered(*FOLLOWING),
            self.answered("report"),
            share(late_saved, sum(one.late for one in self.taken)),
            len(local),
            sum(one.wrong for one in local),
            sum(one.changes_alone(changing) for one in local),
            self.own_calls,
            share(len(local) - self.own_calls, len(self.taken)),
        ]
