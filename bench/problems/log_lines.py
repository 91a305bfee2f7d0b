"""Model-written lines in six common log formats, each with its JSON record."""

import json
from importlib import import_module
from random import Random

from harness.cases import Case, distinct, seeded
from harness.chat import Json
from kinds.values import one_of
from problems.log_values import (
    SERVICES,
    USERS,
    Format,
    hexadecimal,
    host,
    ip,
    message,
    millis,
    moment,
    url_path,
)

TAUGHT, ASKED = 100, 300

AGENTS = (
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/{0}.0.0.0 Safari/537.36",
    "Mozilla/5.0 (X11; Linux x86_64; rv:{0}.0) Gecko/20100101 Firefox/{0}.0",
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_{1} like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148",
    "Mozilla/5.0 (compatible; ExampleBot/2.{1}; +http://example.com/bot.html)",
    "curl/8.{1}.0",
    "python-requests/2.3{1}.0",
)


def access(rng: Random) -> tuple[str, Json]:
    """The combined format of Apache and nginx. A dash is null."""
    client, time = ip(rng), f"{moment(rng):%d/%b/%Y:%H:%M:%S} {one_of(rng, '+0000 +0100 -0500')}"
    user = one_of(rng, USERS) if rng.random() < 0.25 else None
    method, path = one_of(rng, "GET GET GET GET POST POST PUT DELETE HEAD"), url_path(rng)
    status = rng.choice((200, 200, 200, 200, 201, 301, 304, 400, 403, 404, 500, 502))
    size = 0 if status == 304 or method == "HEAD" else rng.randint(20, 10 ** rng.randint(3, 6))
    referrer = f"https://www.example.com{url_path(rng)}" if rng.random() < 0.6 else None
    agent = rng.choice(AGENTS).format(rng.randint(110, 140), rng.randint(0, 6))
    request = f"{method} {path} {one_of(rng, 'HTTP/1.1 HTTP/1.1 HTTP/2.0')}"
    line = (
        f'{client} - {user or "-"} [{time}] "{request}" {status} {size} '
        f'"{referrer or "-"}" "{agent}"'
    )
    return line, {
        "ip": client, "user": user, "time": time, "method": method, "path": path,
        "status": status, "bytes": size, "referrer": referrer, "agent": agent,
    }  # fmt: skip


def apache_error(rng: Random) -> tuple[str, Json]:
    at, text = moment(rng), message(rng)
    level = one_of(rng, "error error error warn warn notice notice info crit debug")
    client = ip(rng) if rng.random() < 0.6 else None
    source = f"[client {client}] " if client else ""
    line = f"[{at:%a %b %d %H:%M:%S %Y}] [{level}] {source}{text}"
    time = at.isoformat(timespec="seconds")
    return line, {"time": time, "level": level, "client": client, "message": text}


def syslog(rng: Random) -> tuple[str, Json]:
    """BSD syslog, which pads the day with a space."""
    at, machine, text = moment(rng), host(rng), message(rng)
    program = one_of(
        rng, "sshd CRON systemd kernel sudo postfix/smtpd dhclient systemd-logind ntpd dockerd"
    )
    pid = None if program == "kernel" or rng.random() < 0.2 else rng.randint(1, 65_000)
    tag = f"{program}[{pid}]" if pid else program
    return f"{at:%b} {at.day:2} {at:%H:%M:%S} {machine} {tag}: {text}", {
        "month": f"{at:%b}", "day": at.day, "time": f"{at:%H:%M:%S}", "host": machine,
        "program": program, "pid": pid, "message": text,
    }  # fmt: skip


def log4j(rng: Random) -> tuple[str, Json]:
    """The pattern `%d %-5p [%t] %c:%L - %m`. Some lines lack `:%L`."""
    at, text, few = moment(rng), message(rng), rng.randint(1, 16)
    level = one_of(rng, "INFO INFO INFO WARN WARN ERROR DEBUG FATAL")
    thread = rng.choice(
        ("main", f"pool-{few % 3 + 1}-thread-{few}", f"http-nio-8080-exec-{few}", f"Worker {few}")
    )
    service, role = one_of(rng, SERVICES), one_of(rng, "Service Controller Client Dao Task$Runner")
    logger = f"{one_of(rng, 'com.example org.acme.core')}.{service}.{service.title()}{role}"
    number = rng.randint(12, 1400) if rng.random() < 0.7 else None
    place = f"{logger}:{number}" if number else logger
    line = f"{at:%Y-%m-%d %H:%M:%S},{millis(at)} {level:5} [{thread}] {place} - {text}"
    return line, {
        "time": at.isoformat(timespec="milliseconds"), "level": level, "thread": thread,
        "logger": logger, "line": number, "message": text,
    }  # fmt: skip


def python_logging(rng: Random) -> tuple[str, Json]:
    at, text, service = moment(rng), message(rng), one_of(rng, SERVICES)
    time = f"{at:%Y-%m-%d %H:%M:%S},{millis(at)}"
    logger = one_of(
        rng, f"root __main__ urllib3.connectionpool {service} app.{service} app.{service}.tasks"
    )
    level = one_of(rng, "INFO INFO INFO DEBUG WARNING WARNING ERROR CRITICAL")
    line = f"{time} - {logger} - {level} - {text}"
    return line, {"time": time, "logger": logger, "level": level, "message": text}


def logfmt(rng: Random) -> tuple[str, Json]:
    time, text = f"{moment(rng):%Y-%m-%dT%H:%M:%SZ}", message(rng)
    level, service = one_of(rng, "info info info warn error debug"), one_of(rng, SERVICES)
    took = rng.randint(1, 10 ** rng.randint(1, 4))
    user = one_of(rng, USERS) if rng.random() < 0.5 else None
    trace, who = hexadecimal(rng, 16), f" user={user}" if user else ""
    line = (
        f'ts={time} level={level} service={service} msg="{text}"{who} duration={took}ms '
        f"trace_id={trace}"
    )
    return line, {
        "time": time, "level": level, "service": service, "message": text, "user": user,
        "duration_ms": took, "trace_id": trace,
    }  # fmt: skip


FORMATS: tuple[Format, ...] = (access, apache_error, syslog, log4j, python_logging, logfmt)


def load(set_name: str) -> dict[str, Format]:
    """Imports the frozen formats only when asked, so that no traceback shows one while tuning."""
    own = import_module("problems.log_lines_frozen").FORMATS if set_name == "frozen" else FORMATS
    return {draw.__name__.replace("_", "-"): draw for draw in own}


def split(name: str, draw: Format, seed: int) -> tuple[list[Case], list[Case]]:
    """The lines to teach and to ask. None comes twice."""
    rng = seeded(seed, "logs", name)
    lines = distinct(lambda: draw(rng), TAUGHT + ASKED, key=lambda pair: pair[0])
    cases = [Case(line, json.dumps(record), name) for line, record in lines]
    return cases[:TAUGHT], cases[TAUGHT:]
