"""What erasing 2% of a mind costs, at one size and at ten times that."""

import json
from collections.abc import Sequence
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlsplit

from harness.backend import scripted_backend
from harness.cases import seeded
from harness.chat import Message, request_body
from harness.client import TIMEOUT_SECONDS
from harness.driver import Habitus, fresh_mind
from harness.options import common_options, positive
from harness.report import print_table
from harness.script import Script

ONE_IN = 50


def _fill(mind: Habitus, size: int, seed: int) -> None:
    rng = seeded(seed, "erasure")

    def name() -> str:
        return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(4))

    things = ("bicycle" if number % ONE_IN else "kayak" for number in range(size))
    mind.remember(f"The {own} of {name().title()} is in bay {n}." for n, own in enumerate(things))
    with scripted_backend(Script({}), 0) as backend, mind.serve(backend.url) as url:
        connection = HTTPConnection(urlsplit(url).netloc, timeout=TIMEOUT_SECONDS)
        for number in range(size):
            request = request_body([Message("user", f"Write a card to {name().title()}.")])
            body = json.dumps(request | {"user": f"user{number % ONE_IN}"})
            connection.request("POST", "/v1/chat/completions", body)
            connection.getresponse().read()
        connection.close()
    mind.finish_learning()


def _seconds(mind: Habitus, arguments: Sequence[str], runs: int) -> float:
    def once() -> float:
        with mind.copy() as other:
            return other.forget(*arguments)

    return median(once() for _ in range(runs))


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("--size", type=positive, default=1000, help="default: 1000")
    parser.add_argument("--runs", type=positive, default=3, help="default: 3")
    options, rows = parser.parse_args(), []
    for size in (options.size, 10 * options.size):
        with fresh_mind(options.binary) as mind:
            _fill(mind, size, options.seed)
            ways = (("--all", "kayak"), ("--user", "user7"))
            rows.append([size, *(f"{_seconds(mind, way, options.runs):.2f} s" for way in ways)])
    header = ["Facts, and requests", "2% of the facts", "2% of the requests"]
    print_table(f"The whole `forget` process, medians of {options.runs} runs", header, rows)


if __name__ == "__main__":
    main()
