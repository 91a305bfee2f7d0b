"""People's names."""

from random import Random

from sheets.values import (
    TITLES,
    Example,
    maybe,
    one_of,
    person,
    pick,
)


def first_name(rng: Random) -> Example:
    who = person(rng, 0.4)
    return str(who), who.first


def last_name(rng: Random) -> Example:
    who = person(rng, 0.4)
    return str(who), who.last


def last_comma_first(rng: Random) -> Example:
    who = person(rng)
    return str(who), f"{who.last}, {who.first}"


def first_then_last(rng: Random) -> Example:
    who = person(rng, 0.4)
    return f"{who.last}, {' '.join(who.parts[:-1])}", str(who)


def proper_case_name(rng: Random) -> Example:
    name = str(person(rng, 0.3))
    return pick(rng, name.upper(), name.lower()), name


def surname_in_capitals(rng: Random) -> Example:
    who = person(rng)
    return str(who), f"{who.last.upper()} {who.first}"


def join_name_cells(rng: Random) -> Example:
    who = person(rng)
    return f"{who.first}\t{who.last}", str(who)


def login_name(rng: Random) -> Example:
    who = person(rng, 0.3)
    return str(who), (who.first[0] + who.last).lower()


def email_from_name(rng: Random) -> Example:
    who = person(rng)
    return f"{who.first} | {who.last}", f"{who.first}.{who.last}@example.com".lower()


def drop_middle_name(rng: Random) -> Example:
    who = person(rng, 0.6)
    middle = pick(rng, who.middle, f"{who.middle[0]}.") if who.middle else ""
    return str(who._replace(middle=middle)), f"{who.first} {who.last}"


def drop_optional_title(rng: Random) -> Example:
    who = person(rng, 0.4)
    return f"{maybe(rng, one_of(rng, TITLES) + ' ')}{who}", str(who)


def middle_name_or_none(rng: Random) -> Example:
    who = person(rng, 0.6)
    return str(who), who.middle or "(none)"


def citation_name(rng: Random) -> Example:
    who = person(rng, 0.5)
    return str(who), f"{who.last}, " + " ".join(f"{part[0]}." for part in who.parts[:-1])


def surname_before_suffix(rng: Random) -> Example:
    who = person(rng, 0.3)
    title, suffix = one_of(rng, TITLES) + " ", pick(rng, " Jr.", " Sr.", ", PhD", ", MD")
    return f"{maybe(rng, title)}{who}{maybe(rng, suffix)}", who.last


def names_in_either_order(rng: Random) -> Example:
    who = person(rng)
    return pick(rng, str(who), f"{who.last}, {who.first}", f"{who.last.upper()}, {who.first}"), str(
        who
    )


def surname_with_particles(rng: Random) -> Example:
    who = person(rng)
    surname = maybe(rng, pick(rng, "van ", "de ", "van der ", "de la ", "von ")) + who.last
    return f"{who.first} {surname}", f"{surname}, {who.first}"


TASKS = {
    "names": (
        first_name,
        last_name,
        last_comma_first,
        first_then_last,
        proper_case_name,
        surname_in_capitals,
        join_name_cells,
        login_name,
        email_from_name,
        drop_middle_name,
        drop_optional_title,
        middle_name_or_none,
        citation_name,
        surname_before_suffix,
        names_in_either_order,
        surname_with_particles,
    ),
}
