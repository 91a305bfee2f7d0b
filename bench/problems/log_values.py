"""What log lines are made from: times, addresses, paths and free-text messages."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from random import Random
from string import Formatter

from harness.chat import Json
from kinds.values import one_of

Format = Callable[[Random], tuple[str, Json]]
"""Draws a line and its record."""

FEWEST_WORDS, MOST_WORDS = 2, 25

USERS = "alice bob deploy root www-data jsmith m.garcia svc_backup admin postgres tanaka ci-runner"
SERVICES = "billing auth search gateway inventory mailer scheduler checkout reports media"
THINGS = "session order invoice upload token snapshot index lease batch certificate partition job"
FAULTS = (
    "Connection refused", "Permission denied", "No such file or directory", "Broken pipe",
    "No space left on device", "Connection reset by peer", "Too many open files", "timed out",
)  # fmt: skip

CLAUSES = (
    "shutting down",
    "{thing} expired",
    "Started {service}",
    "configuration reloaded",
    "not ready yet",
    "health check passed",
    "Listening on {ip}:{port}",
    "File does not exist: {file}",
    "could not open {file}: {fault}",
    "connection to {host}:{port} failed ({fault})",
    "retrying in {few} s (attempt {few} of 10)",
    "{thing} {number} was not found",
    "no {thing} for user {user}",
    "user '{user}' is not allowed to delete {thing} #{number}",
    "Processed {number} rows in {decimal} seconds",
    "cache miss for key {thing}:{number}",
    "[worker-{few}] exited with status {few}",
    "disk usage at {percent}% on {folder}",
    "GET {url} returned {status} after {number}ms",
    "unexpected value [{hex}] at offset {number}",
    "Accepted password for {user} from {ip} port {port}",
    "never received a heartbeat from {host}",
    "won't retry: the {thing} is no longer valid",
    "queue depth {number} exceeds the limit of {number}",
    "wrote {number} bytes to {file}",
    "skipping {thing} {hex}, nothing has changed since {clock}",
    "upstream {service} answered {status} - falling back to the cached copy",
    "no error was reported, but the {thing} isn't complete",
    "pool stats: active={few}, idle={few}, waiting=0",
    "upgraded {service} from {few}.{few}.0 to {few}.{percent}.1",
    "lock on {thing} [{number}] held for {decimal}s by {user}",
    "Cannot reach {host} (errno {percent}): {fault}",
    "a warning from {service} was ignored because strict mode is not enabled",
    "deadline passed at {clock} without a reply from {ip}",
    "removed {few} stale files under {folder}",
    "WARN threshold not reached: {percent} of 100",
)
JOINTS = ("; ", ", ", ": ", " - ", ", and ", ". ")


def moment(rng: Random) -> datetime:
    """To the millisecond."""
    return datetime(2025, 1, 1) + timedelta(milliseconds=rng.randrange(2 * 365 * 86_400_000))


def millis(at: datetime) -> str:
    return f"{at.microsecond // 1000:03}"


def ip(rng: Random) -> str:
    start = one_of(rng, f"10.{rng.randrange(32)}.{rng.randrange(256)} 192.0.2 198.51.100 203.0.113")
    return f"{start}.{rng.randint(1, 254)}"


def host(rng: Random) -> str:
    name = one_of(rng, "web db cache mail node build edge") + one_of(rng, "-{} {:02} -prod-{}")
    return name.format(rng.randint(1, 24)) + rng.choice(("", "", "", ".example.com"))


def hexadecimal(rng: Random, digits: int) -> str:
    return f"{rng.getrandbits(4 * digits):0{digits}x}"


def url_path(rng: Random) -> str:
    thing, number = one_of(rng, THINGS), rng.randint(1, 99_999)
    return one_of(
        rng,
        f"/ /index.html /favicon.ico /login /api/v{rng.randint(1, 3)}/{thing}s/{number} "
        f"/api/{thing}s?page={number % 40}&sort=date /static/js/app.{hexadecimal(rng, 8)}.js "
        f"/images/{thing}_{number}.png /search?q={thing}%20{number} /{one_of(rng, SERVICES)}/",
    )


def _folder(rng: Random) -> str:
    return f"{one_of(rng, '/var/lib /etc /srv/www /tmp /opt /mnt/data')}/{one_of(rng, SERVICES)}"


VALUES: dict[str, Callable[[Random], object]] = {
    "clock": lambda rng: f"{moment(rng):%H:%M:%S}",
    "decimal": lambda rng: rng.randint(1, 9999) / 100,
    "fault": lambda rng: rng.choice(FAULTS),
    "few": lambda rng: rng.randint(1, 9),
    "file": lambda rng: f"{_folder(rng)}/{one_of(rng, THINGS)}.{one_of(rng, 'json log db conf')}",
    "folder": _folder,
    "hex": lambda rng: hexadecimal(rng, 8),
    "host": host,
    "ip": ip,
    "number": lambda rng: rng.randint(10, 10 ** rng.randint(2, 6)),
    "percent": lambda rng: rng.randint(10, 99),
    "port": lambda rng: rng.choice((443, 5432, 6379, 8080, rng.randint(1024, 65_535))),
    "service": lambda rng: one_of(rng, SERVICES),
    "status": lambda rng: one_of(rng, "200 404 429 500 502 503"),
    "thing": lambda rng: one_of(rng, THINGS),
    "url": url_path,
    "user": lambda rng: one_of(rng, USERS),
}


def _filled(clause: str, rng: Random) -> str:
    parts = Formatter().parse(clause)
    return "".join(text + (str(VALUES[name](rng)) if name else "") for text, name, _, _ in parts)


def message(rng: Random, clauses: Sequence[str] = CLAUSES) -> str:
    """One to four clauses."""
    while True:
        first, *rest = rng.sample(clauses, rng.choice((1, 1, 1, 2, 2, 3, 4)))
        text = _filled(first + "".join(rng.choice(JOINTS) + clause for clause in rest), rng)
        if FEWEST_WORDS <= len(text.split()) <= MOST_WORDS:
            return text
