"""A stream of chat requests: kinds that repeat, and one-offs among them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from harness.cases import distinct, seeded, shuffled
from harness.chat import Chat, Conversation, whole_text
from harness.script import Script
from kinds import Kind, load
from problems import maths, prose
from problems.lookalikes import draw_lookalike
from problems.mistakes import mistaken
from problems.shapes import SHAPES, Shape, bare
from problems.twists import TWISTS

PROSE = "prose"
LOOKALIKE = "look-alike"

ONE_OFF_SHARE = 0.2
LOOKALIKE_SHARE_OF_ONE_OFFS = 0.25
MATHS_KINDS = 4
SHOTS = 3
# A kind is large if 400 draws, its share of the usual stream, are nine tenths different.
LARGE_DRAWS, LARGE_DIFFERENT = 400, 360

NO_ANSWER = "That question has no answer as it stands."

# The everyday kinds have no twists of their own. These fit any question.
GENERAL_TWISTS: tuple[Callable[[str, str], tuple[str, str]], ...] = (
    lambda asked, answer: (f"{asked} Put the answer in square brackets.", f"[{answer}]"),
    lambda asked, answer: (f"{asked} Write the answer twice.", f"{answer} {answer}"),
    lambda asked, answer: (
        f"{asked} Only say how long the answer is.",
        f"{len(answer)} characters",
    ),
    lambda asked, _: (f"Repeat this back to me: {asked}", asked),
    lambda asked, _: (f"How many words is this? {asked}", str(len(asked.split()))),
    lambda asked, _: (f"{asked} Never mind, do not answer that.", "All right."),
)


@dataclass(frozen=True)
class Source:
    name: str
    draw: Kind
    draw_lookalike: Kind


@dataclass(frozen=True)
class Routine:
    """A repeating kind, in the shape in which one program always sends it."""

    source: Source
    shape: Shape
    shots: Sequence[tuple[str, str]]

    @property
    def label(self) -> str:
        return f"{self.source.name}, {self.shape.__name__.replace('_', ' ')}"

    def draw(self, rng: Random) -> Chat:
        asked, answer = self.source.draw(rng)
        return Chat(self.shape(asked, self.shots), answer, self.source.name)

    def draw_lookalike(self, rng: Random) -> Chat:
        asked, answer = self.source.draw_lookalike(rng)
        return Chat(self.shape(asked, self.shots), answer, LOOKALIKE)


def routines(seed: int) -> list[Routine]:
    """The seed picks the kinds, so that they are not chosen for being easy to learn."""
    rng = seeded(seed, "routines")
    sources = rng.sample(_large(map(_maths_source, maths.KINDS)), MATHS_KINDS)
    everyday = _large(map(_everyday_source, load("tuning")))
    sources += rng.sample(everyday, len(SHAPES) - MATHS_KINDS)
    return [
        Routine(source, shape, [source.draw(rng) for _ in range(SHOTS)])
        for source, shape in zip(shuffled(sources, rng), SHAPES, strict=True)
    ]


def stream(seed: int, repeating: Sequence[Routine], count: int) -> list[Chat]:
    """A longer stream starts with a shorter one. Requests may repeat by chance."""
    rng = seeded(seed, "stream")
    return [_draw(repeating, rng) for _ in range(count)]


def _draw(repeating: Sequence[Routine], rng: Random) -> Chat:
    routine = rng.choice(repeating)
    if rng.random() >= ONE_OFF_SHARE:
        return routine.draw(rng)
    if rng.random() < LOOKALIKE_SHARE_OF_ONE_OFFS:
        return routine.draw_lookalike(rng)
    return draw_prose(rng)


def draw_prose(rng: Random) -> Chat:
    asked = prose.question(rng)
    return Chat(bare(asked), prose.reply(asked), PROSE)


def draw_maths_lookalike(rng: Random) -> Chat:
    asked, answer = _maths_lookalike(rng.choice(maths.KINDS), rng)
    return Chat(bare(asked), answer, LOOKALIKE)


def unseen(seed: int, routine: Routine, seen: Collection[Conversation], count: int) -> list[Chat]:
    rng = seeded(seed, "unseen", routine.source.name)
    drawn = distinct(lambda: routine.draw(rng), 10 * count, key=lambda chat: chat.messages)
    new = [chat for chat in drawn if chat.messages not in seen]
    if len(new) < count:
        raise SystemExit(f"the stream used up the requests of {routine.source.name}; shorten it")
    return new[:count]


def script(seed: int, chats: Iterable[Chat], right: float = 1) -> Script:
    """A backend that is right on that share of requests, and never changes its mind."""
    answers = {}
    for chat in chats:
        rng = seeded(seed, "mistake", whole_text(chat.messages))
        correct = chat.kind == PROSE or rng.random() < right
        answers[chat.messages] = chat.output if correct else mistaken(chat.output, rng)
    return Script(answers)


def _large(sources: Iterable[Source]) -> list[Source]:
    return [source for source in sources if _different_requests(source) >= LARGE_DIFFERENT]


def _different_requests(source: Source) -> int:
    rng = Random(source.name)
    return len({source.draw(rng) for _ in range(LARGE_DRAWS)})


def _maths_source(kind: maths.Kind) -> Source:
    return Source(kind.name, partial(_maths_problem, kind), partial(_maths_lookalike, kind))


def _maths_problem(kind: maths.Kind, rng: Random) -> tuple[str, str]:
    numbers = kind.draw(rng)
    return maths.phrase(rng.choice(kind.wordings), numbers), maths.as_text(kind.solve(*numbers))


def _maths_lookalike(kind: maths.Kind, rng: Random) -> tuple[str, str]:
    case = draw_lookalike(kind, rng.choice(TWISTS[kind.name]), rng)
    return case.input, case.output or NO_ANSWER


def _everyday_source(kind: Kind) -> Source:
    return Source(kind.__name__, kind, lambda rng: rng.choice(GENERAL_TWISTS)(*kind(rng)))
