"""Repeated jobs, each with a backend that behaves as real models do in one respect."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from harness.cases import Case, distinct, read_cases, shuffled
from harness.chat import Json, Message, request_body
from harness.logs import FENCE, gist
from problems import escalations, prose

SLIP_SHARE, CASE_SHARE, STOP_SHARE = 0.06, 0.1, 0.1
PROMPTS, REPEATED_REQUESTS, TICKETS = 30, 1000, 3000
WAIVER = {"x-habitus-waive": "reasons"}

PAIR_INSTRUCTIONS = "Are these two listings the same product? Reply yes or no, and nothing else."
LABEL_ONLY = "Reply with the intent alone."
AS_RECORD = (
    'Reply with a JSON object: {"reasoning": one sentence, "label": the intent, '
    '"confidence": a number from 0 to 1}.'
)
AS_LINE = 'Reply with the intent, then " - ", then a short reason.'
REASON_PARTS = (
    ("The user says", "The message has", "It mentions", "The request includes", "I noticed"),
    ("which points to", "which suggests", "a clear sign of", "typical of", "and that fits"),
    ("this intent", "such a request", "this kind of task", "that goal", "this category"),
    ("above all", "rather than another", "on balance", "in context", "with little doubt"),
)


def plain_meaning(answer: str) -> str:
    return gist(answer.strip())


def label_of_record(answer: str) -> str:
    """A reply that is no record with a label means nothing, and so counts as wrong."""
    try:
        return plain_meaning(str(json.loads(FENCE.sub("", answer.strip()))["label"]))
    except (ValueError, KeyError, TypeError):
        return ""


def label_of_line(answer: str) -> str:
    return plain_meaning(re.split(r"\s+-(?:\s|$)", answer, maxsplit=1)[0])


def _truth(case: Case, _: Random) -> str:
    return str(case.output)


@dataclass(frozen=True)
class Job:
    name: str
    instructions: str | None
    cases: Sequence[Case]
    reply: Callable[[Case, Random], str] = _truth
    """One draw of what the backend says."""
    meaning: Callable[[str], str] = plain_meaning
    settings: Json = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)
    rare_label: str | None = None

    def request(self, case: Case) -> Json:
        system = [Message("system", self.instructions)] if self.instructions else []
        return request_body([*system, Message("user", case.input)]) | self.settings

    def is_true(self, case: Case, answer: str) -> bool:
        return self.meaning(answer) == plain_meaning(str(case.output))


def noisy_label(truth: str, labels: Sequence[str], rng: Random) -> str:
    label = truth
    if rng.random() < SLIP_SHARE:
        label = rng.choice([other for other in labels if other != truth])
    if rng.random() < CASE_SHARE:
        label = rng.choice((label.lower(), label.upper()))
    return f"{label}." if rng.random() < STOP_SHARE else label


def snips(data: Path, rng: Random) -> list[Job]:
    cases, labels = _snips(data, rng)

    def reply(case: Case, noise: Random) -> str:
        return noisy_label(str(case.output), labels, noise)

    return [Job("snips", _intent_prompt(labels, LABEL_ONLY), cases, reply)]


def repeats(_: Path, rng: Random) -> list[Job]:
    prompts = distinct(lambda: prose.question(rng), PROMPTS, str)
    drawn = rng.choices(prompts, k=REPEATED_REQUESTS)
    cases = [Case(prompt, prose.reply(prompt), "prose") for prompt in drawn]

    def varied(_: Case, noise: Random) -> str:
        return prose.reply(str(noise.random()))

    return [
        Job("repeats at 0", None, cases, settings={"temperature": 0}),
        Job("repeats at 0.8", None, cases, varied, settings={"temperature": 0.8}),
    ]


def pairs(data: Path, rng: Random) -> list[Job]:
    with (data / "jobs" / "product-pairs.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    cases = [Case(row["input"], row["output"], row["output"]) for row in rows]
    return [Job("pairs", PAIR_INSTRUCTIONS, shuffled(cases, rng), rare_label="yes")]


def rare(_: Path, rng: Random) -> list[Job]:
    cases = escalations.tickets(TICKETS, rng)
    return [Job("rare", escalations.INSTRUCTIONS, cases, rare_label=escalations.ESCALATE)]


def reasons(data: Path, rng: Random) -> list[Job]:
    cases, labels = _snips(data, rng)
    forms = (
        Job("reasons in JSON", _intent_prompt(labels, AS_RECORD), cases, _record, label_of_record),
        Job("reasons in a line", _intent_prompt(labels, AS_LINE), cases, _line, label_of_line),
    )
    return [
        job
        for form in forms
        for job in (form, replace(form, name=f"{form.name}, waived", headers=WAIVER))
    ]


SCENARIOS = {make.__name__: make for make in (snips, repeats, pairs, rare, reasons)}


def _snips(data: Path, rng: Random) -> tuple[list[Case], list[str]]:
    files = (data / "snips" / f"{part}.jsonl" for part in ("train", "val"))
    cases = [case for file in files for case in read_cases(file)]
    return shuffled(cases, rng), sorted({str(case.output) for case in cases})


def _intent_prompt(labels: Sequence[str], form: str) -> str:
    return "\n".join(("Classify the request as one of these intents:", "", *labels, "", form))


def _reason(case: Case, rng: Random) -> str:
    words = case.input.split()
    start = rng.randrange(len(words))
    opening, *rest = (rng.choice(part) for part in REASON_PARTS)
    return f"{opening} '{' '.join(words[start : start + 3])}', {' '.join(rest)}."


def _record(case: Case, rng: Random) -> str:
    reason, confidence = _reason(case, rng), rng.randint(70, 99) / 100
    record = {"reasoning": reason, "label": case.output, "confidence": confidence}
    return json.dumps(record, ensure_ascii=False)


def _line(case: Case, rng: Random) -> str:
    return f"{case.output} - {_reason(case, rng)}"
