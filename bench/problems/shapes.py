"""The ways in which programs put a question to a model."""

from collections.abc import Callable, Sequence

from harness.chat import Conversation, Message

Shape = Callable[[str, Sequence[tuple[str, str]]], Conversation]
"""Takes the question, and the fixed examples of its kind."""


def bare(question: str, _: Sequence[tuple[str, str]] = ()) -> Conversation:
    return (Message("user", question),)


def under_short_system_prompt(question: str, _: Sequence[tuple[str, str]]) -> Conversation:
    return (Message("system", "Reply with the answer only."), *bare(question))


def under_long_system_prompt(question: str, _: Sequence[tuple[str, str]]) -> Conversation:
    prompt = (
        "You are the assistant of Harbour & Finch, a firm of 40 people with 2 offices. Staff ask "
        "you quick questions while they work. Follow the house rules, never guess, and keep to "
        "the usual format. Do not explain your answer unless you are asked to."
    )
    return (Message("system", prompt), *bare(question))


def behind_few_shot_turns(question: str, shots: Sequence[tuple[str, str]]) -> Conversation:
    turns = [
        turn
        for asked, answer in shots
        for turn in (Message("user", asked), Message("assistant", answer))
    ]
    return (Message("system", "Answer as in the examples."), *turns, *bare(question))


def inside_long_instruction(question: str, _: Sequence[tuple[str, str]]) -> Conversation:
    return bare(
        "You are step 2 of a pipeline that fills in forms. Read the task below with care, and "
        "work it out before you reply. Take every value exactly as it is written.\n\n"
        f"Task: {question}\n\n"
        "A program reads your reply, so give the result alone, on 1 line. Do not add a greeting, "
        "your working or Markdown. If the task cannot be done, say why."
    )


def inside_system_prompt(question: str, _: Sequence[tuple[str, str]]) -> Conversation:
    prompt = f"You handle one ticket at a time.\nTicket: {question}\nReply with the result only."
    return (Message("system", prompt), *bare("Please resolve the ticket."))


SHAPES: tuple[Shape, ...] = (
    bare,
    bare,
    bare,
    under_short_system_prompt,
    under_short_system_prompt,
    under_long_system_prompt,
    under_long_system_prompt,
    behind_few_shot_turns,
    inside_long_instruction,
    inside_system_prompt,
)
