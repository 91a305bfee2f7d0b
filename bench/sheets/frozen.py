"""A third of each family, picked by a seeded shuffle of the names. Do not read while tuning."""

from datetime import timedelta
from decimal import Decimal
from random import Random

from sheets.formats import (
    DAY_FIRST,
    H12,
    H24,
    ISO,
    LONG,
    US,
    any_format,
    plain,
    rewritten,
    rounded,
    show,
)
from sheets.values import (
    DOMAINS,
    TITLES,
    WORDS,
    Example,
    address,
    decimal,
    digits,
    letters,
    maybe,
    minute,
    moment,
    one_of,
    person,
    phone,
    pick,
    several_of,
    sign,
    whole,
)


def compact_date_to_slashes(rng: Random) -> Example:
    return rewritten(moment(rng, 1950), "%Y%m%d", "%d/%m/%Y")


def year_of_mixed_dates(rng: Random) -> Example:
    return rewritten(moment(rng, 1700, 2300), pick(rng, ISO, US, LONG, DAY_FIRST), "%Y")


def short_year_to_full(rng: Random) -> Example:
    return rewritten(moment(rng, 2000, 2029), "%d-%b-%y", ISO)


def ordinal_date_to_us(rng: Random) -> Example:
    return rewritten(moment(rng), "%B %o, %Y", US)


def quarter_and_year(rng: Random) -> Example:
    when = moment(rng)
    return show(when, US), f"Q{(when.month + 2) // 3} {when.year}"


def date_with_weekday(rng: Random) -> Example:
    return rewritten(moment(rng), "%d.%m.%Y", "%a, %b %-d")


def period_from_month_name(rng: Random) -> Example:
    return rewritten(moment(rng, 1980), pick(rng, "%B %Y", "%b %Y"), "%Y-%m")


def first_of_month(rng: Random) -> Example:
    return rewritten(moment(rng), DAY_FIRST, "%m/01/%Y")


def mixed_dates_to_full(rng: Random) -> Example:
    return rewritten(moment(rng, 1700, 2300), pick(rng, ISO, US, DAY_FIRST), "%A, %B %o, %Y")


def half_year(rng: Random) -> Example:
    when = moment(rng)
    return show(when, pick(rng, ISO, LONG)), show(when, f"%Y H{(when.month + 5) // 6}")


def date_with_missing_year(rng: Random) -> Example:
    formats = pick(rng, (DAY_FIRST, "%m/%d/%Y"), ("%-d %b", "%m/%d/????"))
    return rewritten(moment(rng), *formats)


def compact_date_range(rng: Random) -> Example:
    start = moment(rng).replace(month=rng.randint(1, 11), day=rng.randint(1, 28))
    end = start + timedelta(days=rng.randint(2, 25))
    ending = show(end, "%-d, %Y" if end.month == start.month else "%b %-d, %Y")
    return f"{show(start, ISO)}, {show(end, ISO)}", f"{show(start, '%b %-d')} - {ending}"


def day_of_year(rng: Random) -> Example:
    return rewritten(moment(rng), US, "%Y-%j")


def to_twelve_hour(rng: Random) -> Example:
    return rewritten(minute(rng), H24, H12)


def time_of_timestamp(rng: Random) -> Example:
    return rewritten(moment(rng), "%Y-%m-%d %H:%M:%S", H24)


def duration_in_words(rng: Random) -> Example:
    hours, minutes = rng.randint(1, 30), rng.randrange(60)
    return f"{hours}:{minutes:02}", f"{hours}h {minutes}m"


def minutes_to_clock(rng: Random) -> Example:
    minutes = rng.randint(5, 900)
    return str(minutes), f"{minutes // 60}:{minutes % 60:02}"


def three_hours_later(rng: Random) -> Example:
    when = minute(rng)
    return show(when, H12), show(when + timedelta(hours=3), H12)


def time_in_sentence(rng: Random) -> Example:
    when = minute(rng)
    frame = pick(rng, "Meet in room {1} at {0}", "Bus {1} leaves {0} sharp", "{0} call with team")
    return frame.format(show(when, "%-I:%M%p").lower(), whole(rng, 1, 3)), show(when, H24)


def decimal_hours(rng: Random) -> Example:
    minutes = 15 * rng.randint(1, 160)
    return f"{minutes // 60}:{minutes % 60:02}", f"{minutes / 60:.2f}"


def one_decimal_with_unit(rng: Random) -> Example:
    value, unit = decimal(rng, 3, 2, 4), one_of(rng, "kg km cm ml lb")
    return f"{value} {unit}", f"{rounded(value, 1)} {unit}"


def drop_decimals(rng: Random) -> Example:
    value = sign(rng) * decimal(rng, 5, 0, 3)
    return str(value), str(int(value))


def thousands_separators(rng: Random) -> Example:
    value = sign(rng) * whole(rng, 3, 10)
    return str(value), f"{value:,}"


def pad_to_six(rng: Random) -> Example:
    value = whole(rng, 1, 6)
    return str(value), f"{value:06}"


def strip_leading_zeros(rng: Random) -> Example:
    value = whole(rng, 1, 7)
    return f"{value:08}", str(value)


def percent_as_fraction(rng: Random) -> Example:
    value = decimal(rng, 2, 0, 1)
    return f"{value}%", plain(value / 100)


def hundreds_bin(rng: Random) -> Example:
    value = rng.randrange(2500)
    return str(value), f"{value // 100 * 100}-{value // 100 * 100 + 99}"


def in_thousands(rng: Random) -> Example:
    value = whole(rng, 4, 6)
    return str(value), f"{rounded(Decimal(value) / 1000)}K"


def decimal_comma(rng: Random) -> Example:
    value = sign(rng) * decimal(rng, 4, 1, 3)
    return str(value), str(value).replace(".", ",")


def quantity_times_price(rng: Random) -> Example:
    count, price = rng.randint(1, 30), decimal(rng, 3, 2, 2)
    return f"{count}\t{price}", str(count * price)


def number_from_quantity(rng: Random) -> Example:
    value = decimal(rng, 4, 0, 2)
    return f"{value}{maybe(rng, ' ')}{one_of(rng, 'kg,lbs,m,sq ft,litres')}", str(value)


def change_in_words(rng: Random) -> Example:
    value = sign(rng) * decimal(rng, 2, 1, 1)
    return f"{value}%", f"{'down' if value < 0 else 'up'} {abs(value)}%"


def midpoint_of_range(rng: Random) -> Example:
    low = whole(rng, 2, 3)
    high = low + rng.randint(2, 60)
    return f"{low}{pick(rng, '-', ' - ', ' to ')}{high}", plain(Decimal(low + high) / 2)


def initial_and_surname(rng: Random) -> Example:
    who = person(rng, 0.4)
    return str(who), f"{who.first[0]}. {who.last}"


def first_name_and_initial(rng: Random) -> Example:
    who = person(rng)
    return f"{who.last}, {who.first}", f"{who.first} {who.last[0]}."


def letter_greeting(rng: Random) -> Example:
    who, title = person(rng, 0.3), one_of(rng, TITLES)
    return f"{title} {who}", f"Dear {title} {who.last},"


def split_joined_name(rng: Random) -> Example:
    who = person(rng, 0.3)
    return "".join(who), str(who)


def name_from_email(rng: Random) -> Example:
    who = person(rng)
    return f"{who.first}.{who.last}@{one_of(rng, DOMAINS)}".lower(), str(who)


def all_initials(rng: Random) -> Example:
    who = person(rng, 0.5)
    return str(who), "".join(f"{part[0]}." for part in who.parts)


def each_name_flipped(rng: Random) -> Example:
    people = [person(rng) for _ in range(rng.randint(1, 4))]
    return "; ".join(f"{p.last}, {p.first}" for p in people), ", ".join(map(str, people))


def first_author(rng: Random) -> Example:
    people = [person(rng) for _ in range(pick(rng, 1, 1, 2, 3, 4))]
    return ", ".join(map(str, people)), people[0].last + (" et al." if people[1:] else "")


def state_of_address(rng: Random) -> Example:
    place = address(rng, 0.4)
    return str(place), place.state


def zip_of_address(rng: Random) -> Example:
    place = address(rng, 0.4)
    return f"{place}{maybe(rng, ', USA')}", place.zip


def house_number(rng: Random) -> Example:
    place = address(rng, 0.4)
    return str(place), str(place.number)


def house_number_last(rng: Random) -> Example:
    place = address(rng)
    return place.line, f"{place.street} {place.street_type} {place.number}"


def space_in_postcode(rng: Random) -> Example:
    outward = letters(rng, rng.randint(1, 2)) + str(whole(rng, 1, 2))
    inward = digits(rng, 1) + letters(rng, 2)
    return (outward + inward).lower(), f"{outward} {inward}"


def phone_digits_only(rng: Random) -> Example:
    number = phone(rng)
    return any_format(rng, number), "".join(number)


def mask_phone(rng: Random) -> Example:
    number = phone(rng)
    return "-".join(number), f"XXX-XXX-{number.line}"


def international_prefix(rng: Random) -> Example:
    first, second = "7" + digits(rng, 3), digits(rng, 6)
    return f"0{first} {second}", f"+44 {first} {second}"


def phone_in_pairs(rng: Random) -> Example:
    pairs = [f"0{rng.randint(1, 7)}", *(digits(rng, 2) for _ in range(4))]
    return "".join(pairs), " ".join(pairs)


def hyphenate_code(rng: Random) -> Example:
    prefix, number = letters(rng, rng.randint(2, 4)), whole(rng, 2, 5)
    return f"{prefix.lower()}{number}", f"{prefix}-{number}"


def mask_card(rng: Random) -> Example:
    groups = [digits(rng, 4) for _ in range(4)]
    return pick(rng, " ", "-", "").join(groups), f"**** {groups[-1]}"


def hardware_address(rng: Random) -> Example:
    pairs = [f"{rng.randrange(256):02x}" for _ in range(6)]
    return "".join(pairs), ":".join(pairs).upper()


def subnet_of_host(rng: Random) -> Example:
    network = f"10.{rng.randrange(256)}.{rng.randrange(256)}"
    return f"{network}.{rng.randint(1, 254)}", f"{network}.0/24"


def groups_of_four(rng: Random) -> Example:
    code = letters(rng, 2) + digits(rng, pick(rng, 12, 14, 16, 18, 20))
    return code, " ".join(code[at : at + 4] for at in range(0, len(code), 4))


def parent_folder(rng: Random) -> Example:
    folders = several_of(rng, WORDS, 2, 5)
    return f"/{'/'.join(folders)}/{one_of(rng, WORDS)}.csv", folders[-1]


def title_to_slug(rng: Random) -> Example:
    words = several_of(rng, WORDS, 2, 5)
    return " ".join(words).title(), "-".join(words)


def snake_to_camel(rng: Random) -> Example:
    first, *rest = several_of(rng, WORDS, 2, 4)
    return "_".join([first, *rest]), first + "".join(map(str.title, rest))


def log_level_and_time(rng: Random) -> Example:
    when, level = moment(rng), one_of(rng, "INFO WARN ERROR DEBUG")
    message = " ".join(several_of(rng, WORDS, 2, 4))
    return f"{when:%Y-%m-%d %H:%M:%S} [{level}] {message}", f"{level.lower()} at {when:%H:%M}"


def collapse_spaces(rng: Random) -> Example:
    words = several_of(rng, WORDS, 2, 5)
    return "".join(word + " " * rng.randint(1, 4) for word in words).strip(), " ".join(words)


TASKS = {
    "dates": (
        compact_date_to_slashes,
        year_of_mixed_dates,
        short_year_to_full,
        ordinal_date_to_us,
        quarter_and_year,
        date_with_weekday,
        period_from_month_name,
        first_of_month,
        mixed_dates_to_full,
        half_year,
        date_with_missing_year,
        compact_date_range,
        day_of_year,
    ),
    "times": (
        to_twelve_hour,
        time_of_timestamp,
        duration_in_words,
        minutes_to_clock,
        three_hours_later,
        time_in_sentence,
        decimal_hours,
    ),
    "numbers": (
        one_decimal_with_unit,
        drop_decimals,
        thousands_separators,
        pad_to_six,
        strip_leading_zeros,
        percent_as_fraction,
        hundreds_bin,
        in_thousands,
        decimal_comma,
        quantity_times_price,
        number_from_quantity,
        change_in_words,
        midpoint_of_range,
    ),
    "names": (
        initial_and_surname,
        first_name_and_initial,
        letter_greeting,
        split_joined_name,
        name_from_email,
        all_initials,
        each_name_flipped,
        first_author,
    ),
    "addresses": (
        state_of_address,
        zip_of_address,
        house_number,
        house_number_last,
        space_in_postcode,
    ),
    "phones": (
        phone_digits_only,
        mask_phone,
        international_prefix,
        phone_in_pairs,
    ),
    "codes": (
        hyphenate_code,
        mask_card,
        hardware_address,
        subnet_of_host,
        groups_of_four,
    ),
    "other": (
        parent_folder,
        title_to_slug,
        snake_to_camel,
        log_level_and_time,
        collapse_spaces,
    ),
}
