"""Prices, fees, packing and stock."""

import math
from decimal import Decimal
from random import Random

from kinds.values import (
    ITEMS,
    Example,
    amount,
    half_up,
    one_of,
)


def price_with_sales_tax(rng: Random) -> Example:
    price = amount(rng, 2, 400)
    wording = rng.choice(("What does a ${} item cost with sales tax?", "Add sales tax to ${}"))
    return wording.format(price), f"${half_up(price * Decimal('1.0825'))}"


def sale_price(rng: Random) -> Example:
    price, percent = amount(rng, 8, 250), 5 * rng.randint(1, 12)
    request = f"The {one_of(rng, ITEMS)} are £{price}, now {percent}% off. What's the sale price?"
    return request, f"£{half_up(price * (100 - percent) / 100)}"


def order_with_delivery(rng: Random) -> Example:
    count, price = rng.randint(2, 24), float(amount(rng, 1, 40))
    request = f"{count} {one_of(rng, ITEMS)} at ${price:.2f} each, delivered. Total?"
    return request, f"${count * price + 6.95:.2f}"


def bulk_price(rng: Random) -> Example:
    count = rng.randint(5, 200)
    each = Decimal("3.80") if count >= 100 else Decimal("4.50")
    return f"Quote for {count} printed tote bags", f"${count * each}"


def card_fee(rng: Random) -> Example:
    payment = amount(rng, 3, 600)
    fee = half_up(payment * Decimal("0.029") + Decimal("0.30"))
    return f"Card fee on a payment of ${payment}?", f"${fee}"


def cartons_needed(rng: Random) -> Example:
    count = rng.randint(13, 900)
    wording = rng.choice(
        ("How many cartons for {} bottles?", "We're shipping {} bottles. Cartons needed?")
    )
    return wording.format(count), str(math.ceil(count / 12))


def full_trays_and_rest(rng: Random) -> Example:
    eggs = rng.randint(65, 700)
    return f"Pack {eggs} eggs into trays", f"{eggs // 30} trays, {eggs % 30} left over"


def margin_percent(rng: Random) -> Example:
    cost = rng.randint(5, 150)
    price = cost + rng.randint(2, 90)
    return (
        f"We buy at {cost} and sell at {price}. What's our margin?",
        f"{100 * (price - cost) / price:.1f}%",
    )


def three_for_two(rng: Random) -> Example:
    count, price = rng.randint(2, 20), amount(rng, 1, 15)
    return f"3 for 2 offer: {count} tins at £{price} each", f"£{(count - count // 3) * price}"


def reorder_check(rng: Random) -> Example:
    stock, minimum = rng.randint(0, 90), 5 * rng.randint(2, 14)
    request = (
        f"We have {stock} {one_of(rng, ITEMS)} in stock and the minimum is {minimum}. Reorder?"
    )
    return request, f"Order {minimum - stock}" if stock < minimum else "No"


KINDS = (
    price_with_sales_tax,
    sale_price,
    order_with_delivery,
    bulk_price,
    card_fee,
    cartons_needed,
    full_trays_and_rest,
    margin_percent,
    three_for_two,
    reorder_check,
)
