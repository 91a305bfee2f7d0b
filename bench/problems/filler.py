"""Sentences that pad a support ticket and decide nothing."""

from random import Random

WORDS = {
    "relative": ("sister", "brother", "neighbour", "daughter", "colleague", "landlord", "uncle"),
    "town": ("Leeds", "Bristol", "Cork", "Glasgow", "Lisbon", "Utrecht", "Cardiff", "York"),
    "day": ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    "month": ("January", "March", "April", "June", "August", "October", "November"),
    "job": ("nurse", "teacher", "plumber", "baker", "designer", "bus driver", "translator"),
    "time": ("in the morning", "after lunch", "in the evening", "at weekends", "before nine"),
    "place": ("the help pages", "your forum", "the chat window", "your newsletter", "the blog"),
    "praise": ("friendly", "patient", "helpful", "polite", "clear", "pleasant"),
    "hobby": ("gardening", "cycling", "choir practice", "an evening class", "house hunting"),
}

FRAMES = (
    "I have been a customer since {month} {year}, and the service has mostly been {praise}.",
    "My {relative} in {town} recommended you to me about {few} years ago.",
    "I work as a {job}, so I can usually only read my email {time}.",
    "I looked through {place} on {day} but found nothing that fits my case.",
    "The last person I spoke to, back in {month}, was very {praise}.",
    "Sorry for the long message, but my {relative} said to give you all the background.",
    "We moved to {town} in {year}, and I have been busy with {hobby} ever since.",
    "I am writing this on the train to {town}, so please excuse any typos.",
    "If you would rather talk, I am easiest to reach {time}, except on {day}.",
    "Between work and {hobby} I did not get round to writing until {day}.",
    "My {relative}, who is a {job}, uses your service too and finds it {praise}.",
    "I hope that this is the right address, as {place} listed {few} different ones.",
    "The weather in {town} has been dreadful since {month}, and I hope yours is better.",
    "I tried to write on {day}, but my laptop restarted and I lost the draft.",
    "I am not very technical, so a {praise} explanation would suit me best.",
    "You may have an older message from me from {month}, which was settled long ago.",
    "I spent about {dozens} minutes reading {place} before I decided to write.",
    "Please reply in English, although my {relative} in {town} could translate.",
    "I did fill in your survey in {month}, and gave {few} stars.",
    "On {day} I was in {town} for {hobby}, which is beside the point.",
    "There are {few} of us at home, and I am the one who does the paperwork {time}.",
    "In order to keep things tidy, I have put everything in one message this {day}.",
)

# Each has a number that looks like an order's.
DISTRACTORS = (
    "My customer number is {}.",
    "You can reach me on 0161 {}.",
    "My earlier ticket, {}, has been closed.",
    "The app says that it is build {}.",
    "My staff number at work is {}, if that matters.",
    "The survey that you sent had the code #{}.",
)


def filler(rng: Random) -> str:
    words = {name: rng.choice(choices) for name, choices in WORDS.items()}
    year, few, dozens = rng.randint(2012, 2025), rng.randint(2, 5), rng.randint(15, 90)
    return rng.choice(FRAMES).format(year=year, few=few, dozens=dozens, **words)
