"""The CPU time and memory of `assess`, and of traffic that cannot be learned. Linux only."""

import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

from harness.cases import Case, distinct, read_cases, seeded
from harness.chat import Json, Message, completion, request_body
from harness.driver import fresh_mind
from harness.exchanges import saying
from harness.logs import SUFFIX, log_rows, request_key
from harness.options import common_options, positive
from harness.processes import COST_HEADER, cpu_seconds, wait_until_quiet
from harness.relay import relay
from harness.report import print_table
from problems import prose

PARTS = ("long", "banking77-deepseek", "invoices-deepseek", "prose")
LONG_TEXTS, LONG_CHARS, LONG_LABELS = 1000, 1500, 5
PROSE_REQUESTS, WINDOW = 4000, 1000
PAUSE_EVERY, PAUSE_SECONDS = 250, 3
PROSE_INSTRUCTIONS = "You are a friendly adviser on hobbies. Answer in a few sentences."
PROSE_HEADER = ("Requests", "CPU seconds", "Answered locally", "Own calls", "Peak MB so far")


def long_texts(cases: Sequence[Case], rng: Random) -> Iterator[Json]:
    labels = rng.sample(sorted({case.kind for case in cases}), LONG_LABELS)
    sentences = {label: [c.input.strip() for c in cases if c.kind == label] for label in labels}
    instructions = f"Reply with the topic of the customer's message: {', '.join(sorted(labels))}."
    for _ in range(LONG_TEXTS):
        label, text = rng.choice(labels), ""
        while len(text) < LONG_CHARS:
            text += f"{rng.choice(sentences[label])} "
        messages = [Message("system", instructions), Message("user", text.strip())]
        yield {"request": request_body(messages), "response": completion(messages, label)}


def _source(part: str, data: Path) -> Path:
    return data / ("banking77/train.jsonl" if part == "long" else f"traffic/{part}{SUFFIX}")


def _assess(part: str, options: Namespace) -> list[object]:
    file, rng = _source(part, options.data), seeded(options.seed, part)
    rows = long_texts(read_cases(file), rng) if part == "long" else log_rows(file)
    log = ({key: row[key] for key in ("request", "response")} for row in rows)
    with fresh_mind(options.binary) as mind:
        return [part, *mind.cost_of_assess(islice(log, options.requests)).cells()]


def _serve_prose(options: Namespace) -> list[list[object]]:
    rng, total = seeded(options.seed, "prose"), options.requests or PROSE_REQUESTS
    questions = distinct(lambda: prose.question(rng), total, str)
    replies = distinct(lambda: prose.reply(str(rng.random())), total, str)
    rows: list[list[object]] = []
    with fresh_mind(options.binary) as mind, relay(mind, request_key) as server:
        pid = server.process.pid
        wait_until_quiet(pid)
        for start in range(0, total, WINDOW):
            cpu, own_calls, local = cpu_seconds(pid), server.own_calls(), 0
            end = min(start + WINDOW, total)
            for at in range(start, end):
                messages = [Message("system", PROSE_INSTRUCTIONS), Message("user", questions[at])]
                local += server.ask(request_body(messages), saying(replies[at])).without_backend
                if (at + 1) % PAUSE_EVERY == 0 or at + 1 == end:
                    time.sleep(PAUSE_SECONDS)
                    wait_until_quiet(pid)
            spent, peak = cpu_seconds(pid) - cpu, server.process.megabytes("VmHWM")
            calls = server.own_calls() - own_calls
            rows.append([f"{start + 1} to {end}", f"{spent:.1f}", local, calls, f"{peak:.0f}"])
    return rows


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR", help="holds banking77/ and traffic/")
    add("--only", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    add("--requests", type=positive, help="only the first N of each part")
    options = parser.parse_args()
    assessed = [part for part in options.only if part != "prose"]
    for part in assessed:
        if not (file := _source(part, options.data)).is_file():
            raise SystemExit(f"{file} is missing")
    if assessed:
        print_table("`assess`", ["Log", *COST_HEADER], [_assess(p, options) for p in assessed])
    if "prose" in options.only:
        print_table("Traffic that cannot be learned", PROSE_HEADER, _serve_prose(options))


if __name__ == "__main__":
    main()
