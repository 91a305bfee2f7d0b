"""Postal addresses."""

from random import Random

from sheets.values import (
    STREET_TYPES,
    Example,
    address,
    digits,
    maybe,
    person,
    pick,
)


def city_of_address(rng: Random) -> Example:
    place = address(rng)
    return str(place), place.city


def street_without_number(rng: Random) -> Example:
    place = address(rng, 0.3)
    return str(place), f"{place.street} {place.street_type}"


def join_address_cells(rng: Random) -> Example:
    place = address(rng)
    return f"{place.city}\t{place.state}\t{place.zip}", f"{place.city}, {place.state} {place.zip}"


def five_digit_zip(rng: Random) -> Example:
    place = address(rng)
    return f"{place.state} {place.zip}{maybe(rng, '-' + digits(rng, 4))}", place.zip


def city_with_state_in_brackets(rng: Random) -> Example:
    place = address(rng, 0.4)
    return str(place), f"{place.city} ({place.state})"


def unit_or_none(rng: Random) -> Example:
    place = address(rng, 0.6)
    return str(place), place.unit or "No unit"


def abbreviate_street_type(rng: Random) -> Example:
    # Only two types, so that the examples show both and no outside knowledge is needed.
    full, short = pick(rng, ("Street", "St"), ("Avenue", "Ave"))
    place = address(rng)
    return place._replace(street_type=full).line, place._replace(street_type=short).line


def proper_case_address(rng: Random) -> Example:
    written = str(address(rng, 0.3))
    return written.lower(), written


def city_without_commas(rng: Random) -> Example:
    place = address(rng)._replace(street_type=pick(rng, *STREET_TYPES.values()))
    return f"{place.line} {place.city} {place.state} {place.zip}", place.city


def recipient_and_city(rng: Random) -> Example:
    who, place = person(rng, 0.4), address(rng, 0.4)
    return f"{who}, {place}", f"{who.last} - {place.city.upper()}"


TASKS = {
    "addresses": (
        city_of_address,
        street_without_number,
        join_address_cells,
        five_digit_zip,
        city_with_state_in_brackets,
        unit_or_none,
        abbreviate_street_type,
        proper_case_address,
        city_without_commas,
        recipient_and_city,
    ),
}
