"""Model-written messages about an order, short or long, each with a record of five fields."""

import json
from collections.abc import Iterator
from random import Random

from harness.cases import Case
from harness.chat import Json
from kinds.values import FIRST_NAMES, LAST_NAMES, amount, day, one_of
from problems.filler import DISTRACTORS, filler

# The last sentence takes a text past this, to about 100.
LONG_WORDS = 93

WISHES = {
    "refund": ("I would like my money back", "please refund it", "I am asking for a refund"),
    "cancel": ("please cancel it", "I no longer want it sent", "I need to call it off"),
    "delivery": ("it has not arrived", "I am still waiting for it", "the parcel seems to be lost"),
    "damage": ("it arrived broken", "the box was crushed", "two pieces came cracked"),
    "invoice": ("I need an invoice", "please send a VAT receipt", "I never got the bill"),
}
SENTENCES = (
    "This is {name}, I paid {total} for order {order} on {date} and {wish}.",
    "Order {order} for {total} was placed on {date} by {name}, and {wish}.",
    "On {date} I spent {total} on order {order}, but {wish}, says {name}.",
    "{name} here about {order} ({total}, ordered {date}): {wish}.",
)
PARTS = (
    ("My name is {name}.", "This is {name} writing.", "The account belongs to {name}."),
    ("My order number is {order}.", "This concerns order {order}.", "It is about {order}."),
    ("I ordered on {date}.", "The order was placed on {date}.", "The receipt is dated {date}."),
    ("I paid {total}.", "The total came to {total}.", "My card was charged {total} for it."),
    ("In short, {wish}.", "I am writing because {wish}.", "The point is that {wish}."),
)
DATES = ("{0.day} {0:%B %Y}", "{0:%B} {0.day}, {0.year}", "{0:%d %b %Y}", "{0:%Y-%m-%d}")


def _order(rng: Random, number: int) -> tuple[dict[str, str], Json]:
    """The words for each field, and the record."""
    order, name = f"ORD-{number}", f"{one_of(rng, FIRST_NAMES)} {one_of(rng, LAST_NAMES)}"
    date, total, topic = day(rng), amount(rng, 5, 900), rng.choice(list(WISHES))
    words = {
        "order": order, "name": name, "date": rng.choice(DATES).format(date),
        "total": f"${total}", "wish": rng.choice(WISHES[topic]),
    }  # fmt: skip
    return words, {
        "order": order, "name": name, "date": date.isoformat(), "amount": float(total),
        "topic": topic,
    }  # fmt: skip


def _long_text(words: dict[str, str], rng: Random) -> str:
    sentences = [rng.choice(part).format_map(words) for part in PARTS]
    sentences.append(rng.choice(DISTRACTORS).format(rng.randint(100_000, 999_999)))
    while len(" ".join(sentences).split()) < LONG_WORDS:
        sentences.append(filler(rng))
    rng.shuffle(sentences)
    return " ".join(sentences)


def orders(rng: Random, count: int, *, long: bool) -> Iterator[Case]:
    """No order number comes twice, so no text does."""
    for number in rng.sample(range(100_000, 10_000_000), count):
        words, record = _order(rng, number)
        text = _long_text(words, rng) if long else rng.choice(SENTENCES).format_map(words)
        yield Case(text, json.dumps(record), record["topic"])
