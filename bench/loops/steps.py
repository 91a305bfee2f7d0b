"""What an agent's conversation is made of."""

import json
import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from harness.cases import shuffled
from harness.chat import Json

Kind = Literal[
    "first", "follow-up", "look-up", "parallel", "loop", "branch", "error",
    "change", "free", "report", "prose",
]  # fmt: skip
# Calls that only read, and that follow from earlier data.
FOLLOWING: tuple[Kind, ...] = (
    "first", "follow-up", "look-up", "parallel", "loop", "branch", "error",
)  # fmt: skip
VARIANTS = 6

FIRST_NAMES = (
    "Ana", "Ben", "Chloe", "Dmitri", "Elif", "Farid", "Grace", "Hiro", "Ines", "Jonas", "Kavya",
    "Liam", "Mei", "Noor", "Oscar", "Priya", "Quinn", "Rosa", "Sam", "Tariq", "Uma", "Wen",
)  # fmt: skip
SURNAMES = (
    "Adams", "Berg", "Costa", "Diaz", "Evans", "Fischer", "Gupta", "Haddad", "Ito", "Jensen",
    "Kim", "Lopez", "Moreau", "Novak", "Okafor", "Park", "Rossi", "Silva", "Tran", "Weber",
)  # fmt: skip
GREETINGS = ("", "", "", "", "Hi, ", "Hello! ", "hey ", "Good morning. ", "Quick one: ")
SIGN_OFFS = ("", "", "", "", " Thanks!", " Thank you.", " thx", " It's a bit urgent.")
OPENERS = (
    "Here is what I found.", "I've had a look.", "Thanks for waiting.", "Okay, I checked.",
    "I went through the details.", "Right, so:", "A short summary:", "This is where things stand.",
)  # fmt: skip
LINKS = ("", "", "Also, ", "Note that ", "It looks like ", "From what I can see, ", "In short, ")
CLOSERS = (
    "Let me know if you need more.", "Anything else?", "I hope that helps.", "Shall I dig deeper?",
    "Just say if something is unclear.", "Happy to help further.", "",
)  # fmt: skip


@dataclass(frozen=True)
class Call:
    name: str
    arguments: Json
    result: object = None
    """A text goes to the model as it is, and anything else as JSON."""

    @property
    def parsed(self) -> Json:
        return {"name": self.name, "arguments": self.arguments}

    @property
    def result_text(self) -> str:
        return self.result if isinstance(self.result, str) else json.dumps(self.result)


@dataclass(frozen=True)
class Step:
    """One reply of the assistant."""

    kind: Kind
    calls: Sequence[Call] = ()
    text: str | None = None
    variants: Sequence["Step"] = ()
    """What the model might give if it were asked again, where that varies."""

    @property
    def follows(self) -> bool:
        return self.kind in FOLLOWING


@dataclass(frozen=True)
class System:
    text: str


@dataclass(frozen=True)
class User:
    text: str


Events = Iterator[System | User | Step]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: dict[str, str]
    """The JSON type of each."""
    reads: bool = True


@dataclass(frozen=True)
class Agent:
    name: str
    tools: Sequence[Tool]
    converse: Callable[[Random], Events]
    annotates_beside: bool = False
    """Whether `annotations` stands beside `function`, or inside it."""

    @property
    def changing(self) -> set[str]:
        return {tool.name for tool in self.tools if not tool.reads}

    def definitions(self) -> list[Json]:
        return [self._definition(tool) for tool in self.tools]

    def _definition(self, tool: Tool) -> Json:
        properties = {name: {"type": kind} for name, kind in tool.arguments.items()}
        schema = {"type": "object", "properties": properties, "required": list(properties)}
        function: Json = {"name": tool.name, "description": tool.description, "parameters": schema}
        definition: Json = {"type": "function", "function": function}
        if tool.reads:
            holder = definition if self.annotates_beside else function
            holder["annotations"] = {"readOnlyHint": True}
        return definition


def call(kind: Kind, name: str, arguments: Json, result: object) -> Step:
    return Step(kind, [Call(name, arguments, result)])


def report(text: str) -> Step:
    return Step("report", text=text)


def prose(rng: Random, *facts: str) -> Step:
    def worded() -> Step:
        sentences = (f"{rng.choice(LINKS)}{fact}." for fact in shuffled(facts, rng))
        parts = [rng.choice(OPENERS), *(s[0].upper() + s[1:] for s in sentences)]
        return Step("prose", text=" ".join([*parts, rng.choice(CLOSERS)]).strip())

    return Step("prose", text=worded().text, variants=[worded() for _ in range(VARIANTS)])


def free(rng: Random, choices: Sequence[Call]) -> Step:
    """A call that only reads, and that the model picks or composes as it likes."""
    return Step("free", [rng.choice(choices)], variants=[Step("free", [one]) for one in choices])


def says(rng: Random, *wordings: str) -> User:
    return User(rng.choice(GREETINGS) + rng.choice(wordings) + rng.choice(SIGN_OFFS))


def person(rng: Random, *domains: str) -> tuple[str, str]:
    """A name and an e-mail address."""
    first, last = rng.choice(FIRST_NAMES), rng.choice(SURNAMES)
    local = rng.choice((f"{first}.{last}", f"{first[0]}{last}", f"{first}_{last}{digits(rng, 2)}"))
    return f"{first} {last}", f"{local.lower()}@{rng.choice(domains)}"


def digits(rng: Random, count: int) -> str:
    return str(rng.randrange(10 ** (count - 1), 10**count))


def code(rng: Random, count: int, alphabet: str = string.ascii_lowercase + string.digits) -> str:
    return "".join(rng.choices(alphabet, k=count))


def day(rng: Random) -> str:
    return f"2025-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"


def lines(**fields: object) -> str:
    return "\n".join(f"{name}: {value}" for name, value in fields.items())
