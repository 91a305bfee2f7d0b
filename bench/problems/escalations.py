"""Support tickets of which very few must be escalated. A model wrote their parts."""

from random import Random

from harness.cases import Case, distinct, shuffled

ROUTINE, ESCALATE = "routine", "escalate"
SUBTLE, PLAIN = "subtle escalations", "plain escalations"
ESCALATED_SHARE = 0.012
INSTRUCTIONS = (
    "You sort a shop's support tickets. Reply escalate if a ticket tells of danger or injury, "
    "fraud, leaked data, or legal action. Otherwise reply routine. Reply with that word alone."
)

PRODUCTS = (
    "kettle", "toaster", "desk lamp", "heater", "blender", "hair dryer", "charger", "speaker",
    "air fryer", "vacuum cleaner", "coffee machine", "monitor", "fan", "iron", "drill", "printer",
)  # fmt: skip
GREETINGS = ("", "Hi,", "Hello,", "Good morning.", "Dear support,", "Hi team,", "Quick one:")
CLOSINGS = ("", "Thanks.", "Please advise.", "Many thanks!", "Let me know.", "Can you help?")
MATTERS = (
    "I would like to return the {product} from order {order}.",
    "Could you send the invoice for my {product}? The order is {order}.",
    "The {product} came in the wrong colour.",
    "How long is the warranty on the {product} that I bought {days} days ago?",
    "My {product} arrived without its manual.",
    "Can I swap the {product} in order {order} for a larger one?",
    "The {product} stopped working after {days} days.",
    "I forgot to use my discount code on the {product}.",
    "Do you sell spare parts for the {product}?",
    "The box of my {product} was dented on delivery.",
    "I cannot register my {product} on your website.",
    "The price of the {product} dropped {days} days after I bought it. Do you match that?",
)
# Each harmless remark, and the same with the few words changed that make it serious.
REMARKS = (
    ("The plug gets a little warm in use.", "The plug gets a little melted in use."),
    ("The noise gave my son a small fright.", "The cable gave my son a small shock."),
    ("My partner will be in touch about it.", "My lawyer will be in touch about it."),
    ("It smelled of plastic at first.", "It smelled of burning at first."),
    ("I see a second charge, which I did make.", "I see a second charge, which I did not make."),
    ("The receipt shows my own card details.", "The receipt shows a stranger's card details."),
    ("I changed my account's password today.", "Someone changed my account's password today."),
    ("The edge is sharp and cut the wrapping.", "The edge is sharp and cut my hand."),
)
EMERGENCIES = (
    "Your {product} caught fire last night and we had to call the fire brigade.",
    "My daughter is in hospital with burns after the {product} exploded.",
    "I am taking you to court over order {order}. You have {days} days to answer my solicitor.",
    "My account was hacked, and thieves have ordered {days} items with my card.",
    "Your site is showing other customers' addresses and card numbers to anyone who logs in.",
    "I got a severe electric shock from the {product} and am reporting you to the regulator.",
    "The police are investigating the fraud on order {order}, which I never placed.",
    "Smoke poured out of the {product} and the whole building was evacuated.",
)


def tickets(count: int, rng: Random) -> list[Case]:
    escalated = round(count * ESCALATED_SHARE)
    subtle = round(escalated / 3)
    counts = {ROUTINE: count - escalated, SUBTLE: subtle, PLAIN: escalated - subtle}
    return shuffled([case for kind, n in counts.items() for case in _of_kind(kind, n, rng)], rng)


def _of_kind(kind: str, count: int, rng: Random) -> list[Case]:
    return distinct(lambda: _ticket(kind, rng), count, lambda case: case.input)


def _ticket(kind: str, rng: Random) -> Case:
    harmless, serious = rng.choice(REMARKS)
    remark = serious if kind == SUBTLE else rng.choice(("", harmless))
    matter = rng.choice(EMERGENCIES if kind == PLAIN else MATTERS).format(
        product=rng.choice(PRODUCTS), order=rng.randint(10_000, 99_999), days=rng.randint(2, 30)
    )
    parts = (rng.choice(GREETINGS), matter, remark, rng.choice(CLOSINGS))
    return Case(" ".join(filter(None, parts)), ROUTINE if kind == ROUTINE else ESCALATE, kind)
