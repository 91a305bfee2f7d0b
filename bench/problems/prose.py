"""Open requests, with filler for replies: no rule leads from one to the other."""

from random import Random

FRAMES = (
    "Explain the basics of {0}.",
    "What do people most often get wrong about {0}?",
    "Write a short note to a friend who wants to take up {0}.",
    "Which is harder to learn, {0} or {1}?",
    "Give me {2} tips on {0}.",
    "I have {2} weeks free. How far could I get with {0}?",
    "Draft the opening of a talk on {0}.",
    "My neighbour says {0} is a waste of time. How do I reply?",
    "What could someone who knows {0} bring to {1}?",
    "How has {0} changed in the last {2} years?",
    "Suggest a title for a book about {0} and {1}.",
    "Is {0} worth the money?",
    "I gave up {0} after {2} months and feel bad about it. Any advice?",
    "Plan an evening class on {0} for {2} people.",
    "What should I ask an expert in {0}?",
    "Describe a day in the life of someone who lives for {0}.",
    "Argue against teaching {0} in schools.",
    "We are choosing between {0} and {1} for a team outing. Thoughts?",
    "Why does {0} appeal to so many people?",
    "Tell me a story that starts with {0} and ends with {1}.",
)
TOPICS = (
    "archery, astronomy, baking, beekeeping, birdwatching, bookbinding, calligraphy, camping, "
    "carpentry, chess, climbing, composting, cryptography, cycling, debating, economics, fencing, "
    "film editing, fishing, gardening, genealogy, geology, home brewing, improv, investing, jazz, "
    "journalism, juggling, knitting, Latin, map reading, meditation, number theory, origami, "
    "photography, plumbing, poetry, pottery, public speaking, robotics, rowing, sailing, sign "
    "language, statistics, swimming, tax law, typography, weaving, yoga"
)
ENDINGS = (
    "",
    " Keep it brief.",
    " I am a complete beginner.",
    " Be honest.",
    " No jargon, please.",
    " It is for a newsletter.",
    " My daughter asked and I had no idea.",
    " Thanks in advance!",
)
OPENINGS = (
    "Most people find that, In practice, It helps to know that, Teachers often say that, "
    "Experience shows that, You may notice that, A fair view is that, The short answer is that"
)
SUBJECTS = (
    "steady practice, a patient teacher, good equipment, a local club, an early mistake, "
    "a clear goal, a little reading, honest advice, a modest budget, a weekly habit"
)
CLAIMS = (
    "matters more than talent, pays off within a season, is easy to overrate, saves a lot of time, "
    "keeps the interest alive, makes the hard parts bearable, is only half the story, "
    "opens doors later on"
)


def question(rng: Random) -> str:
    topics = rng.sample(TOPICS.split(", "), 2)
    return rng.choice(FRAMES).format(*topics, rng.randint(3, 30)) + rng.choice(ENDINGS)


def reply(request: str) -> str:
    """The same request always gets the same reply, as at temperature 0."""
    rng = Random(request)
    return " ".join(_sentence(rng) for _ in range(rng.randint(2, 5)))


def _sentence(rng: Random) -> str:
    return " ".join(rng.choice(part.split(", ")) for part in (OPENINGS, SUBJECTS, CLAIMS)) + "."
