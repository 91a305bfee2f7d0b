"""Dates: formats, parts, periods and arithmetic."""

from calendar import monthrange
from datetime import timedelta
from random import Random

from sheets.formats import (
    DAY_FIRST,
    ISO,
    LONG,
    US,
    rewritten,
    show,
)
from sheets.values import (
    Example,
    moment,
    pick,
    whole,
)


def iso_to_us_date(rng: Random) -> Example:
    return rewritten(moment(rng), ISO, "%m/%d/%Y")


def us_date_to_iso(rng: Random) -> Example:
    return rewritten(moment(rng, 1700, 2300), US, ISO)


def iso_to_long_date(rng: Random) -> Example:
    return rewritten(moment(rng), ISO, LONG)


def long_date_to_dotted(rng: Random) -> Example:
    return rewritten(moment(rng, 1700, 2300), LONG, "%d.%m.%Y")


def month_name_of_date(rng: Random) -> Example:
    return rewritten(moment(rng), US, "%B")


def weekday_of_date(rng: Random) -> Example:
    return rewritten(moment(rng, 1700, 2300), ISO, "%A")


def short_month_and_year(rng: Random) -> Example:
    return rewritten(moment(rng), "%d/%m/%Y", "%b-%y")


def date_of_timestamp(rng: Random) -> Example:
    return rewritten(moment(rng), "%Y-%m-%dT%H:%M:%SZ", DAY_FIRST)


def swap_day_and_month(rng: Random) -> Example:
    return rewritten(moment(rng), US, "%-d/%-m/%Y")


def pad_date_parts(rng: Random) -> Example:
    return rewritten(moment(rng), "%-d.%-m.%Y", "%d.%m.%Y")


def database_date(rng: Random) -> Example:
    when = moment(rng)
    return show(when, US), show(when, "%d-%b-%y").upper()


def date_with_ordinal(rng: Random) -> Example:
    return rewritten(moment(rng), ISO, "%o %B %Y")


def drop_weekday(rng: Random) -> Example:
    return rewritten(moment(rng), "%A, %B %-d, %Y", "%b %-d %Y")


def date_from_three_cells(rng: Random) -> Example:
    return rewritten(moment(rng, 1900), "%Y\t%-m\t%-d", "%-d %B %Y")


def mixed_dates_to_iso(rng: Random) -> Example:
    return rewritten(moment(rng), pick(rng, US, LONG, DAY_FIRST, "%Y.%m.%d"), ISO)


def iso_week(rng: Random) -> Example:
    return rewritten(moment(rng), ISO, "%G-W%V")


def week_range(rng: Random) -> Example:
    when = moment(rng)
    monday = when - timedelta(days=when.weekday())
    return show(when, US), f"{show(monday, US)} - {show(monday + timedelta(days=6), US)}"


def week_commencing(rng: Random) -> Example:
    when = moment(rng)
    return show(when, ISO), show(when - timedelta(days=when.weekday()), "w/c %-d %b %Y")


def end_of_month(rng: Random) -> Example:
    when = moment(rng)
    return show(when, ISO), show(when.replace(day=monthrange(when.year, when.month)[1]), ISO)


def due_in_two_weeks(rng: Random) -> Example:
    when = moment(rng)
    return show(when, US), show(when + timedelta(days=14), "Due %b %-d, %Y")


def days_between_dates(rng: Random) -> Example:
    start, days = moment(rng), rng.randint(2, 120)
    return f"{show(start, ISO)} | {show(start + timedelta(days=days), ISO)}", f"{days} days"


def date_in_sentence(rng: Random) -> Example:
    when = moment(rng)
    frame = pick(rng, "Order {1} shipped on {0} by post", "Paid {0}, ref {1}", "Call back on {0}")
    return frame.format(show(when, US), whole(rng, 3, 5)), show(when, DAY_FIRST)


def decade_of_date(rng: Random) -> Example:
    when = moment(rng, 1700, 2300)
    return show(when, DAY_FIRST), f"{when.year // 10 * 10}s"


def weekend_or_weekday(rng: Random) -> Example:
    when = moment(rng)
    when += timedelta(days=pick(rng, 0, 1, 2, 3, 4, 5, 5, 6, 6) - when.weekday())
    return show(when, "%a %-d %b %Y"), "Weekend" if when.weekday() > 4 else "Weekday"


def each_date_shortened(rng: Random) -> Example:
    days = sorted(moment(rng, 2024, 2024) for _ in range(rng.randint(2, 4)))
    return "; ".join(show(d, ISO) for d in days), ", ".join(show(d, "%b %-d") for d in days)


def date_from_mail_header(rng: Random) -> Example:
    return rewritten(moment(rng), "%a, %d %b %Y %H:%M:%S +0000", "%Y/%m/%d")


TASKS = {
    "dates": (
        iso_to_us_date,
        us_date_to_iso,
        iso_to_long_date,
        long_date_to_dotted,
        month_name_of_date,
        weekday_of_date,
        short_month_and_year,
        date_of_timestamp,
        swap_day_and_month,
        pad_date_parts,
        database_date,
        date_with_ordinal,
        drop_weekday,
        date_from_three_cells,
        mixed_dates_to_iso,
        iso_week,
        week_range,
        week_commencing,
        end_of_month,
        due_in_two_weeks,
        days_between_dates,
        date_in_sentence,
        decade_of_date,
        weekend_or_weekday,
        each_date_shortened,
        date_from_mail_header,
    ),
}
