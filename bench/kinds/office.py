"""Dates, names, pay and formats."""

from datetime import timedelta
from decimal import Decimal
from random import Random

from kinds.values import FIRST_NAMES, LAST_NAMES, WORDS, Example, day, one_of, several_of


def invoice_due_date(rng: Random) -> Example:
    issued = day(rng)
    wording = rng.choice(
        ("Invoice dated {}. When is it due?", "Due date for an invoice sent on {}")
    )
    return wording.format(issued), str(issued + timedelta(days=30))


def fiscal_quarter(rng: Random) -> Example:
    when = day(rng)
    return f"Which quarter does {when} fall in?", f"Q{(when.month + 2) // 3} {when.year}"


def work_email(rng: Random) -> Example:
    first, last = one_of(rng, FIRST_NAMES), one_of(rng, LAST_NAMES)
    return f"Set up an email address for {first} {last}", f"{first[0]}.{last}@example.com".lower()


def directory_name(rng: Random) -> Example:
    first, last = one_of(rng, FIRST_NAMES), one_of(rng, LAST_NAMES)
    wording = rng.choice(("Directory entry for {} {}", "How do we list {} {} in the directory?"))
    return wording.format(first, last), f"{last.upper()}, {first}"


def cents_to_dollars(rng: Random) -> Example:
    cents = rng.randint(100, 10 ** rng.randint(4, 9))
    return f"Show {cents} cents as dollars", f"${Decimal(cents) / 100:,.2f}"


def page_slug(rng: Random) -> Example:
    words = several_of(rng, WORDS, 2, 5)
    return f'Make a URL slug from "{" ".join(words).title()}"', "-".join(words)


def tiered_commission(rng: Random) -> Example:
    sales = 50 * rng.randint(20, 500)
    commission = 0.04 * min(sales, 10_000) + 0.07 * max(sales - 10_000, 0)
    return f"Commission on ${sales:,} of sales this month?", f"${commission:,.2f}"


def masked_account(rng: Random) -> Example:
    account = str(rng.randrange(10**9, 10**10))
    return f"Mask account number {account}", "******" + account[-4:]


KINDS = (
    invoice_due_date,
    fiscal_quarter,
    work_email,
    directory_name,
    cents_to_dollars,
    page_slug,
    tiered_commission,
    masked_account,
)
