"""Values that cells are made from. People, streets and towns are invented."""

from datetime import datetime, timedelta
from decimal import Decimal
from random import Random
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

T = TypeVar("T")

Example = tuple[str, str]

FIRST_NAMES = (
    "Ada Alonso Amir Beatriz Bo Callum Chen Dagny Dmitri Elena Emeka Farah Fenella George Hana "
    "Ines Isidore Jamal Jo Kirsten Leopold Luis Marguerite Maya Noor Oskar Priya Quentin Rosa Sam "
    "Tomas Uma Victor Wei Wilhelmina Ximena Yusuf Zoe"
)
LAST_NAMES = (
    "Aldergate Ashcombe Belmonda Brindlow Corvane Castellary Dunmarsh Elvestad Farrowby Galdini "
    "Haddery Holloran Ivesen Jarnik Kestrin Kowalund Lo Lindaro Marchetto Nu Norvik Okandu Orr "
    "Pellingham Quarrin Rostova Sandovar Thistlewood Tanabe Ulmer Vantry Wexcombe Yarrowby Zelk"
)
TITLES = "Dr. Mr. Mrs. Ms. Prof."
STREETS = (
    "Alder,Birch Hollow,Canal,Cedar,Fox Run,Granary,Heron,Juniper,Kiln,Lantern,Larkspur,Maple,"
    "Old Mill,Orchard,Quarry,Red Barn,Saddler,Tannery,Upper Stone Bridge,Willow"
)
STREET_TYPES = {"Street": "St", "Avenue": "Ave", "Road": "Rd", "Drive": "Dr"}
CITIES = (
    "Ashmere,Brindle Falls,Corvale,Dunwick,East Harrow Springs,Elmsgate,Fort Kestrel,Glenmarrow,"
    "Hollin,Lake Verrin,Marlbeck,New Tarrow,North Pellam Heights,Oakhollow,Port Ansel,Quillby,"
    "Redmarsh,San Orvelo,South Wren Bay,Thornwick,Vell,West Calder Park,Yarrow Creek"
)
STATES = "AZ CA CO FL GA IL MA MI MN NC NY OH OR PA TX VA WA WI"
DOMAINS = (
    "example.com example.org example.net mail.example.com shop.example.org brindle.example "
    "corvane.example kestrin.example northmill.example quillby.example"
)
WORDS = (
    "annual bridge budget client cloud draft export final garden harbour invoice ledger market "
    "meeting notes order plan project quarterly report review river sales stock summary team "
    "travel update vendor winter"
)
PRODUCTS = (
    "Blanket,Cable,Ceramic Mug,Desk Lamp,Folder,Garden Hose,Kettle,Notebook,Oak Picture Frame,"
    "Office Chair,Paper Towels,Stapler,Steel Water Bottle,Tote Bag,Vase,Wall Clock"
)
COLOURS = "Black Blue Green Grey Navy Orange Red White Yellow"


class Person(NamedTuple):
    first: str
    middle: str
    """Empty if there is none."""
    last: str

    @property
    def parts(self) -> list[str]:
        return [part for part in self if part]

    def __str__(self) -> str:
        return " ".join(self.parts)


class Address(NamedTuple):
    number: int
    street: str
    street_type: str
    unit: str
    """Empty if there is none."""
    city: str
    state: str
    zip: str

    @property
    def line(self) -> str:
        return f"{self.number} {self.street} {self.street_type}"

    def __str__(self) -> str:
        parts = (self.line, self.unit, self.city, f"{self.state} {self.zip}")
        return ", ".join(filter(None, parts))


class Phone(NamedTuple):
    area: str
    exchange: str
    line: str


def pick(rng: Random, *choices: T) -> T:
    return rng.choice(choices)


def maybe(rng: Random, text: str, chance: float = 0.5) -> str:
    return text if rng.random() < chance else ""


def one_of(rng: Random, pool: str) -> str:
    return several_of(rng, pool, 1, 1)[0]


def several_of(rng: Random, pool: str, fewest: int, most: int) -> list[str]:
    """A pool is split at its commas, or at its spaces if it has no comma."""
    return rng.sample(pool.split("," if "," in pool else None), rng.randint(fewest, most))


def digits(rng: Random, count: int) -> str:
    return f"{rng.randrange(10**count):0{count}}"


def letters(rng: Random, count: int) -> str:
    return "".join(rng.choices(ascii_uppercase, k=count))


def whole(rng: Random, shortest: int, longest: int) -> int:
    """Each count of digits is as likely as any other."""
    length = rng.randint(shortest, longest)
    return rng.randrange(10 ** (length - 1), 10**length)


def decimal(rng: Random, longest: int, fewest_places: int, most_places: int) -> Decimal:
    """At least 1, with up to `longest` digits before the point."""
    places = rng.randint(fewest_places, most_places)
    return Decimal(whole(rng, places + 1, places + longest)).scaleb(-places)


def sign(rng: Random) -> int:
    return -1 if rng.random() < 0.4 else 1


def moment(rng: Random, first_year: int = 2001, last_year: int = 2035) -> datetime:
    start, end = datetime(first_year, 1, 1), datetime(last_year + 1, 1, 1)
    return start + timedelta(seconds=rng.randrange(int((end - start).total_seconds())))


def minute(rng: Random) -> datetime:
    return moment(rng).replace(second=0)


def person(rng: Random, middle: float = 0.0) -> Person:
    """`middle` is the chance of a middle name."""
    first, second = several_of(rng, FIRST_NAMES, 2, 2)
    return Person(first, maybe(rng, second, middle), one_of(rng, LAST_NAMES))


def address(rng: Random, unit: float = 0.0) -> Address:
    """`unit` is the chance of a flat or a suite."""
    return Address(
        whole(rng, 1, 4),
        one_of(rng, STREETS),
        pick(rng, *STREET_TYPES, *STREET_TYPES.values()),
        maybe(rng, f"{pick(rng, 'Apt', 'Suite', 'Unit')} {whole(rng, 1, 3)}", unit),
        one_of(rng, CITIES),
        one_of(rng, STATES),
        digits(rng, 5),
    )


def phone(rng: Random) -> Phone:
    return Phone(str(rng.randint(201, 989)), str(rng.randint(200, 999)), digits(rng, 4))


def email(rng: Random) -> str:
    first, _, last = person(rng)
    user = pick(rng, f"{first}.{last}", first[0] + last, f"{first}_{last}", first + digits(rng, 2))
    return f"{user.lower()}@{one_of(rng, DOMAINS)}"
