"""Long support tickets, in which one sentence decides each field of the reply."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle
from random import Random

from harness.cases import Case, shuffled
from harness.chat import Json
from problems.filler import DISTRACTORS, filler

SHORTEST, LONGEST = 100, 500
URGENT_SHARE, ORDER_SHARE, CALM_SHARE, LAST_SHARE = 0.25, 0.6, 0.3, 0.2

QUEUES = {
    "cards": (
        "card_arrival", "card_delivery_estimate", "activate_my_card", "card_about_to_expire",
        "order_physical_card", "getting_spare_card",
    ),
    "transfers": (
        "failed_transfer", "cancel_transfer", "transfer_not_received_by_recipient",
        "pending_transfer", "declined_transfer",
    ),
    "top_ups": (
        "top_up_failed", "pending_top_up", "top_up_limits", "automatic_top_up", "top_up_reverted",
    ),
    "refunds": ("request_refund", "Refund_not_showing_up", "transaction_charged_twice"),
    "identity": (
        "verify_my_identity", "why_verify_identity", "unable_to_verify_identity",
        "edit_personal_details", "passcode_forgotten",
    ),
}  # fmt: skip
QUEUE_OF = {intent: queue for queue, intents in QUEUES.items() for intent in intents}

URGENT = (
    "This is urgent.",
    "Please treat this as an emergency.",
    "I need this sorted out today.",
    "This really cannot wait until tomorrow.",
    "Please answer as soon as you possibly can, as I am stranded.",
    "I urgently need someone to look at this.",
)
CALM = ("This is not urgent.", "There is no rush.", "It can wait until next week.")
ORDERS = (
    "My order number is {}.",
    "This concerns order {}.",
    "It is about order #{}, if that helps.",
    "Order no. {} is the one I mean.",
    "The confirmation gives {} as the order number.",
)
# A sentence that hurries by itself would make `urgent: false` untrue.
HURRY = ("urgent", "asap", "emergency", "immediately", "right away", "as soon as", "today", "hurry")


@dataclass(frozen=True)
class Ticket:
    text: str
    truth: Json
    numbers: tuple[str, ...]
    """Those that are not the order's."""
    position: float
    """The share of the words that come before the sentence that decides the queue."""


def tickets(sentences: Iterable[Case], rng: Random) -> Iterator[Ticket]:
    """No deciding sentence comes again until all have been used."""
    usable = [
        case
        for case in sentences
        if case.kind in QUEUE_OF and not any(word in case.input.lower() for word in HURRY)
    ]
    return (_ticket(case, rng) for case in cycle(shuffled(usable, rng)))


def _ticket(case: Case, rng: Random) -> Ticket:
    deciding = " ".join(case.input.split())
    deciding += "" if deciding.endswith((".", "?", "!")) else "."
    order, *numbers = map(str, rng.sample(range(100_000, 10_000_000), rng.randint(2, 4)))
    urgent, has_order = rng.random() < URGENT_SHARE, rng.random() < ORDER_SHARE
    frames = rng.sample(DISTRACTORS, len(numbers))
    rest = [frame.format(number) for frame, number in zip(frames, numbers, strict=True)]
    if has_order:
        rest.append(rng.choice(ORDERS).format(order))
    if urgent or rng.random() < CALM_SHARE:
        rest.append(rng.choice(URGENT if urgent else CALM))
    length, words = rng.randint(SHORTEST, LONGEST), _words([deciding, *rest])
    while words < length and words + _words([sentence := filler(rng)]) <= LONGEST:
        rest.append(sentence)
        words += _words([sentence])
    rng.shuffle(rest)
    place = len(rest) if rng.random() < LAST_SHARE else rng.randint(0, len(rest))
    text = " ".join([*rest[:place], deciding, *rest[place:]])
    truth = {"queue": QUEUE_OF[case.kind], "urgent": urgent, "order": order if has_order else None}
    return Ticket(text, truth, tuple(numbers), _words(rest[:place]) / words)


def _words(sentences: Iterable[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences)


def noisy(ticket: Ticket, noise: float, rng: Random) -> Json:
    """The truth, or for a share `noise` of calls the truth with one field wrong."""
    truth = ticket.truth
    if rng.random() >= noise:
        return truth
    slips: list[Json] = [
        {"queue": rng.choice([queue for queue in QUEUES if queue != truth["queue"]])},
        {"urgent": not truth["urgent"]},
        {"order": rng.choice([n for n in (None, *ticket.numbers) if n != truth["order"]])},
    ]
    return truth | rng.choice(slips)
