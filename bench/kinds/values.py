"""Values that requests are made from."""

from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from random import Random

Example = tuple[str, str]

FIRST_NAMES = (
    "Ada Amir Beatriz Chen Dmitri Elena Farah George Hana Ines Jamal Kirsten Luis Maya Noor Oskar "
    "Priya Quentin Rosa Sam Tomas Uma Victor Wei Yusuf Zoe"
)
LAST_NAMES = (
    "Abbott Baptiste Costa Dubois Eriksen Fischer Gupta Haddad Ito Jones Kowalski Li Moreno Novak "
    "Okafor Park Quinn Rossi Silva Tanaka Usman Vega Walsh Yilmaz Zhang"
)
ITEMS = (
    "mugs candles notebooks towels lamps pens plates cushions batteries folders vases bowls "
    "brushes socks tiles cables baskets frames jars magnets"
)
WORDS = (
    "apple bridge cloud garden harbour island jacket kettle lemon meadow needle orange pepper "
    "quiet river summer table urban valley window yellow annual budget market report winter"
)


def one_of(rng: Random, words: str) -> str:
    return rng.choice(words.split())


def several_of(rng: Random, words: str, fewest: int, most: int) -> list[str]:
    return rng.sample(words.split(), rng.randint(fewest, most))


def amount(rng: Random, lowest: int, highest: int) -> Decimal:
    """A sum of money with two decimals."""
    return Decimal(rng.randint(100 * lowest, 100 * highest)).scaleb(-2)


def half_up(value: Decimal, places: int = 2) -> Decimal:
    """Rounds as a till does. Python's own formatting of floats differs at a tie."""
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def day(rng: Random) -> date:
    return date(2023, 1, 1) + timedelta(days=rng.randrange(4 * 365))


def clock(rng: Random, first_hour: int, last_hour: int) -> datetime:
    """A time on a five-minute mark."""
    return datetime(2025, 1, 1, rng.randint(first_hour, last_hour), 5 * rng.randrange(12))
