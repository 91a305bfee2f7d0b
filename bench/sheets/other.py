"""E-mail addresses, URLs, paths, lists, logs and products."""

from random import Random

from sheets.values import (
    COLOURS,
    DOMAINS,
    PRODUCTS,
    WORDS,
    Example,
    email,
    maybe,
    one_of,
    person,
    pick,
    several_of,
    whole,
)


def domain_of_email(rng: Random) -> Example:
    written = email(rng)
    return written, written.partition("@")[2]


def email_in_angle_brackets(rng: Random) -> Example:
    written = email(rng)
    return f"{person(rng, 0.3)} <{written}>", written


def host_of_url(rng: Random) -> Example:
    host, path = one_of(rng, DOMAINS), "/".join(["", *several_of(rng, WORDS, 0, 3)])
    return f"{pick(rng, 'http', 'https')}://{maybe(rng, 'www.')}{host}{path}", host


def query_parameter(rng: Random) -> Example:
    source = one_of(rng, WORDS)
    others = several_of(rng, f"id={whole(rng, 1, 4)} lang=en page={whole(rng, 1, 2)}", 0, 2)
    others.insert(rng.randint(0, len(others)), f"source={source}")
    return f"https://{one_of(rng, DOMAINS)}/{one_of(rng, WORDS)}?{'&'.join(others)}", source


def file_name_without_extension(rng: Random) -> Example:
    folders, stem = several_of(rng, WORDS, 1, 4), "_".join(several_of(rng, WORDS, 1, 2))
    return "\\".join(["C:", *folders, f"{stem}.{one_of(rng, 'xlsx pdf csv md')}"]), stem


def file_type(rng: Random) -> Example:
    stem = pick(rng, ".", "-", " ").join(several_of(rng, WORDS, 1, 3))
    extension = one_of(rng, "xlsx pdf csv docx png txt json md zip")
    return f"{stem}.{extension}", extension.upper()


def quote_each_item(rng: Random) -> Example:
    items = several_of(rng, PRODUCTS, 1, 5)
    return ", ".join(items), "(" + ",".join(f"'{item}'" for item in items) + ")"


def list_with_and(rng: Random) -> Example:
    items = several_of(rng, COLOURS, 2, 5)
    return ";".join(items), f"{', '.join(items[:-1])} and {items[-1]}"


def request_and_status(rng: Random) -> Example:
    method, path = pick(rng, "GET", "POST", "PUT"), "/" + "/".join(several_of(rng, WORDS, 1, 3))
    status, query = pick(rng, 200, 201, 301, 404, 500), maybe(rng, f"?id={whole(rng, 1, 4)}")
    line = f'192.0.2.{rng.randint(1, 254)} "{method} {path}{query} HTTP/1.1" {status}'
    return f"{line} {whole(rng, 2, 5)}", f"{status} {path}"


def product_with_colour_first(rng: Random) -> Example:
    product, colour, size = one_of(rng, PRODUCTS), one_of(rng, COLOURS), one_of(rng, "S M L XL")
    return f"{product} - {colour} - {size}", f"{colour} {product} ({size})"


TASKS = {
    "other": (
        domain_of_email,
        email_in_angle_brackets,
        host_of_url,
        query_parameter,
        file_name_without_extension,
        file_type,
        quote_each_item,
        list_with_and,
        request_and_status,
        product_with_colour_first,
    ),
}
