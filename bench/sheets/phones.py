"""Telephone numbers."""

from random import Random

from sheets.formats import (
    any_format,
)
from sheets.values import (
    Example,
    digits,
    maybe,
    person,
    phone,
    pick,
    whole,
)


def format_ten_digits(rng: Random) -> Example:
    number = phone(rng)
    return "".join(number), "({}) {}-{}".format(*number)


def area_code(rng: Random) -> Example:
    number = phone(rng)
    return any_format(rng, number), number.area


def phone_with_dots(rng: Random) -> Example:
    number = phone(rng)
    return "({}) {}-{}".format(*number), ".".join(number)


def country_code(rng: Random) -> Example:
    code = whole(rng, 1, 3)
    return f"+{code} {whole(rng, 2, 3)} {digits(rng, 3)} {digits(rng, 4)}", str(code)


def mixed_phones_to_dashes(rng: Random) -> Example:
    number = phone(rng)
    written = pick(rng, "({}) {}-{}", "+1 {} {} {}", "{}{}{}", "{}.{}.{}").format(*number)
    return written, "-".join(number)


def extension_or_none(rng: Random) -> Example:
    number, extension = any_format(rng, phone(rng)), str(whole(rng, 2, 4))
    if rng.random() < 0.4:
        return number, "none"
    return f"{number} {pick(rng, 'x', 'ext. ')}{extension}", extension


def default_area_code(rng: Random) -> Example:
    number = phone(rng)
    area = maybe(rng, number.area)
    local = f"{number.exchange}-{number.line}"
    return f"{area}-{local}" if area else local, f"({area or '555'}) {local}"


def phone_in_sentence(rng: Random) -> Example:
    number = phone(rng)
    frame = pick(rng, "Call {1} on {0} after 5", "{1}: {0} (mobile)", "Ring {0} and ask for {1}")
    return frame.format(any_format(rng, number), person(rng).first), "+1" + "".join(number)


TASKS = {
    "phones": (
        format_ten_digits,
        area_code,
        phone_with_dots,
        country_code,
        mixed_phones_to_dashes,
        extension_or_none,
        default_area_code,
        phone_in_sentence,
    ),
}
