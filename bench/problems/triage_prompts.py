"""The long few-shot prompts that a ticket is sent in."""

import json
from collections.abc import Sequence

from harness.chat import Json, Message, request_body
from problems.tickets import Ticket

INSTRUCTION = """\
You triage the support tickets of an online bank. Customers often write at length, so read the \
whole ticket before you decide. Reply with one JSON object and nothing else. It has three fields.

queue: the team that should get the ticket.
- cards: ordering, delivery, activation and renewal of cards
- transfers: transfers that failed, are late or should be cancelled
- top_ups: adding money to the account
- refunds: refunds, and payments that were charged twice
- identity: identity checks, personal details and passcodes

urgent: true only if the customer says that the matter cannot wait.

order: the order number as a string of digits, or null if the ticket gives none. Customer \
numbers, phone numbers and the numbers of other tickets are not order numbers."""


def single(examples: Sequence[Ticket], ticket: Ticket) -> Json:
    shots = [f"Ticket: {one.text}\nJSON: {json.dumps(one.truth)}" for one in examples]
    text = "\n\n".join([INSTRUCTION, *shots, f"Ticket: {ticket.text}\nJSON:"])
    return request_body([Message("user", text)])


def turns(examples: Sequence[Ticket], ticket: Ticket) -> Json:
    messages = [Message("system", INSTRUCTION)]
    for one in examples:
        messages += [Message("user", one.text), Message("assistant", json.dumps(one.truth))]
    return request_body([*messages, Message("user", ticket.text)])


SHAPES = {"single": single, "turns": turns}
