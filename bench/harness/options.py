"""The flags that every benchmark takes."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

RELEASE_BINARY = Path(__file__).resolve().parents[2] / "target" / "release" / "habitus"
BINARY = Path(os.environ.get("HABITUS_BINARY") or RELEASE_BINARY)


def common_options(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    add = parser.add_argument
    add("--binary", type=Path, default=BINARY, help="default: HABITUS_BINARY or the release build")
    add("--seed", type=int, default=1, help="default: 1")
    add("--write", type=Path, metavar="DIR", help="save the teach and test files here")
    add("--verbose", action="store_true", help="list wrong answers, and a table per kind")
    return parser


def add_backend_delay(parser: ArgumentParser) -> None:
    description = "how long the scripted backend takes over a reply; default: 20"
    parser.add_argument("--backend-millis", type=not_negative, default=20, help=description)


def add_listings(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--show-wrong", action="store_true", help="list the wrong answers")
    add("--show-declined", type=not_negative, default=0, metavar="N", help="list N with reasons")


def not_negative(text: str) -> int:
    if int(text) < 0:
        raise ArgumentTypeError("must be at least 0")
    return int(text)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be at least 1")
    return int(text)


def fraction(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError("must be between 0 and 1")
    return float(text)
