"""Times of day and durations."""

from datetime import timedelta
from random import Random

from sheets.formats import (
    H12,
    H24,
    rewritten,
    show,
)
from sheets.values import (
    Example,
    minute,
    moment,
    pick,
)


def to_twenty_four_hour(rng: Random) -> Example:
    return rewritten(minute(rng), H12, H24)


def drop_seconds(rng: Random) -> Example:
    return rewritten(moment(rng), "%-I:%M:%S %p", H12)


def military_time_with_colon(rng: Random) -> Example:
    return rewritten(minute(rng), "%H%M", H24)


def hour_label(rng: Random) -> Example:
    when = minute(rng)
    return show(when, H24), show(when, "%-I%p").lower()


def lap_time_in_seconds(rng: Random) -> Example:
    seconds = rng.randint(20, 1500)
    return f"{seconds // 60}:{seconds % 60:02}", str(seconds)


def pad_time_parts(rng: Random) -> Example:
    when = moment(rng).replace(second=pick(rng, rng.randrange(10), rng.randrange(60)))
    return rewritten(when, "%-H:%-M:%-S", "%H:%M:%S")


def time_from_two_cells(rng: Random) -> Example:
    return rewritten(minute(rng), "%-H, %-M", "%H:%M:00")


def hour_bin(rng: Random) -> Example:
    return rewritten(moment(rng), "%-H:%M:%S", "%H:00-%H:59")


def half_hour_bin(rng: Random) -> Example:
    when, pattern = minute(rng), "%-I:%M%p"
    start = when - timedelta(minutes=when.minute % 30)
    end = start + timedelta(minutes=30)
    return show(when, pattern), f"{show(start, pattern)}-{show(end, pattern)}"


def nearest_quarter_hour(rng: Random) -> Example:
    when = minute(rng)
    return show(when, H24), show(when + timedelta(minutes=7 - (when.minute + 7) % 15), H24)


def down_to_ten_minutes(rng: Random) -> Example:
    when = moment(rng)
    start = when - timedelta(minutes=when.minute % 10)
    return show(when, "%-m/%-d/%Y %H:%M:%S"), show(start, H12)


def mixed_times(rng: Random) -> Example:
    when = minute(rng)
    return show(when, pick(rng, H12, "%-I.%M%p", "%Hh%M", "%H:%M:%S")).lower(), show(when, H24)


def shift_length(rng: Random) -> Example:
    start = minute(rng).replace(hour=rng.randint(5, 12), minute=5 * rng.randrange(12))
    minutes = 5 * rng.randint(24, 120)
    end = start + timedelta(minutes=minutes)
    return f"{show(start, H24)} | {show(end, H24)}", f"{minutes // 60}:{minutes % 60:02}"


def duration_in_minutes(rng: Random) -> Example:
    hours, minutes = rng.randint(1, 12), rng.randint(1, 59)
    both = f"{hours} hr {minutes} min", 60 * hours + minutes
    cell, total = pick(rng, both, (f"{hours} hr", 60 * hours), (f"{minutes} min", minutes))
    return cell, str(total)


TASKS = {
    "times": (
        to_twenty_four_hour,
        drop_seconds,
        military_time_with_colon,
        hour_label,
        lap_time_in_seconds,
        pad_time_parts,
        time_from_two_cells,
        hour_bin,
        half_hour_bin,
        nearest_quarter_hour,
        down_to_ten_minutes,
        mixed_times,
        shift_length,
        duration_in_minutes,
    ),
}
