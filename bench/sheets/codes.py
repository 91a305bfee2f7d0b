"""Identifiers, references and stock codes."""

from random import Random

from sheets.formats import (
    DAY_FIRST,
    show,
)
from sheets.values import (
    PRODUCTS,
    WORDS,
    Example,
    letters,
    maybe,
    moment,
    one_of,
    pick,
    several_of,
    whole,
)


def middle_of_sku(rng: Random) -> Example:
    middle = str(whole(rng, 2, 5))
    return f"{letters(rng, rng.randint(2, 4))}-{middle}-{letters(rng, rng.randint(1, 2))}", middle


def letters_of_code(rng: Random) -> Example:
    prefix = letters(rng, rng.randint(1, 4))
    return f"{prefix}{whole(rng, 2, 6)}", prefix


def invoice_reference(rng: Random) -> Example:
    year, number = rng.randint(2015, 2030), whole(rng, 1, 4)
    return f"{year}, {number}", f"INV-{year}-{number:05}"


def major_and_minor_version(rng: Random) -> Example:
    parts = [str(rng.randrange(limit)) for limit in (13, 25, 40)]
    return f"v{'.'.join(parts)}{maybe(rng, '-beta', 0.3)}", ".".join(parts[:2])


def code_in_brackets(rng: Random) -> Example:
    code = f"{letters(rng, 2)}{whole(rng, 2, 4)}"
    return f"{one_of(rng, PRODUCTS)} [{code}]{maybe(rng, ' clearance')}", code


def next_serial(rng: Random) -> Example:
    prefix, number = letters(rng, rng.randint(2, 3)), whole(rng, 1, 4)
    return f"{prefix}-{number:05}", f"{prefix}-{number + 1:05}"


def pad_each_level(rng: Random) -> Example:
    levels = [whole(rng, 1, 2) for _ in range(rng.randint(2, 5))]
    return ".".join(map(str, levels)), ".".join(f"{level:03}" for level in levels)


def ticket_or_none(rng: Random) -> Example:
    ticket = f"{letters(rng, rng.randint(2, 4))}-{whole(rng, 2, 4)}"
    text = " ".join(several_of(rng, WORDS, 2, 3))
    if rng.random() < 0.35:
        return f"Fix {text}", "no ticket"
    return pick(
        rng, f"{ticket}: fix {text}", f"Fix {text} ({ticket})", f"See {ticket} for {text}"
    ), ticket


def date_in_batch_code(rng: Random) -> Example:
    when = moment(rng, 2010, 2029)
    code = f"{letters(rng, rng.randint(2, 3))}{when:%y%m%d}-{whole(rng, 1, 3)}"
    return code, show(when, DAY_FIRST)


def prefix_if_missing(rng: Random) -> Example:
    number = whole(rng, 3, 6)
    return f"{pick(rng, '', 'PO-', 'po ', 'PO#')}{number}", f"PO-{number}"


TASKS = {
    "codes": (
        middle_of_sku,
        letters_of_code,
        invoice_reference,
        major_and_minor_version,
        code_in_brackets,
        next_serial,
        pad_each_level,
        ticket_or_none,
        date_in_batch_code,
        prefix_if_missing,
    ),
}
