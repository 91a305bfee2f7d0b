"""Six more model-written log formats. Do not read or run these while you tune."""

from random import Random

from harness.chat import Json
from kinds.values import one_of
from problems import log_values
from problems.log_values import (
    SERVICES,
    THINGS,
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

CLAUSES = (
    *log_values.CLAUSES[::3],
    "checkpoint complete",
    "leader elected",
    "Stopping {service}...",
    "nothing to do",
    "failed to renew {thing} {hex}: {fault}",
    "replica {host} is {number} entries behind",
    "open() {file} failed ({few}: {fault})",
    "{thing} does not belong to {user}",
    "Slow request [{decimal} s] for {url}",
    "evicted {number} keys ({percent}% of the table)",
    "peer <{ip}:{port}> didn't finish the handshake",
    "neither {file} nor its backup could be read",
    "next run of {service} is scheduled for {clock}",
    "expected {few} columns but got {few} on line {number}",
    "rate limit hit: {number} req/s from {ip}",
    "mounted {folder} read-only",
    "Rolling back {thing} {number} as it was not acknowledged within {few} minutes",
    "state changed [IDLE -> BUSY]",
    "ignoring duplicate {thing} (id={hex})",
    "HTTP {status} from {service}, no body",
)


def nginx_error(rng: Random) -> tuple[str, Json]:
    at, text = moment(rng), message(rng, CLAUSES)
    level = one_of(rng, "error error error warn notice crit emerg info")
    pid = rng.randint(7, 32_000)
    connection = rng.randint(1, 10 ** rng.randint(2, 7)) if rng.random() < 0.7 else None
    mark = f"*{connection} " if connection else ""
    line = f"{at:%Y/%m/%d %H:%M:%S} [{level}] {pid}#{rng.choice((0, pid))}: {mark}{text}"
    return line, {
        "timestamp": at.isoformat(timespec="seconds"), "severity": level, "pid": pid,
        "connection": connection, "message": text,
    }  # fmt: skip


def postgres(rng: Random) -> tuple[str, Json]:
    at, text, pid = moment(rng), message(rng, CLAUSES), rng.randint(40, 400_000)
    time = f"{at:%Y-%m-%d %H:%M:%S}.{millis(at)} {one_of(rng, 'UTC UTC CET')}"
    level = one_of(rng, "LOG LOG LOG ERROR ERROR FATAL WARNING DETAIL HINT")
    user, database = (
        (one_of(rng, USERS), one_of(rng, SERVICES) + rng.choice(("", "_prod", "_test")))
        if rng.random() < 0.65
        else (None, None)
    )
    session = f"{user}@{database} " if user else ""
    return f"{time} [{pid}] {session}{level}:  {text}", {
        "timestamp": time, "pid": pid, "user": user, "database": database, "severity": level,
        "message": text,
    }  # fmt: skip


def syslog_5424(rng: Random) -> tuple[str, Json]:
    at, text, machine = moment(rng), message(rng, CLAUSES), host(rng)
    priority = 8 * rng.choice((1, 3, 4, 10, 16, 20)) + rng.randint(2, 7)
    time = f"{at:%Y-%m-%dT%H:%M:%S}.{millis(at)}{one_of(rng, 'Z Z +02:00 -07:00')}"
    app = one_of(rng, f"{SERVICES} su named haproxy node-agent")
    pid = rng.randint(100, 65_000) if rng.random() < 0.7 else None
    kind = one_of(rng, f"ID{rng.randint(1, 99)} TCPIN AUDIT") if rng.random() < 0.4 else None
    line = f"<{priority}>1 {time} {machine} {app} {pid or '-'} {kind or '-'} - {text}"
    return line, {
        "priority": priority, "timestamp": time, "hostname": machine, "app": app, "pid": pid,
        "msgid": kind, "message": text,
    }  # fmt: skip


def logcat(rng: Random) -> tuple[str, Json]:
    at, text, pid = (
        moment(rng),
        message(rng, CLAUSES),
        rng.randint(300, 10 ** rng.randint(3, 4) * 3),
    )
    thread, level = pid + rng.choice((0, rng.randint(1, 900))), one_of(rng, "V D D I I I W E")
    tag = one_of(
        rng, "ActivityManager WifiService chatty art PowerManagerService OkHttp libc Sync.Adapter"
    )
    day, time = f"{at:%m-%d}", f"{at:%H:%M:%S}.{millis(at)}"
    return f"{day} {time} {pid:5} {thread:5} {level} {tag:8}: {text}", {
        "date": day, "time": time, "pid": pid, "tid": thread, "priority": level, "tag": tag,
        "message": text,
    }  # fmt: skip


def tomcat(rng: Random) -> tuple[str, Json]:
    at, text, few = moment(rng), message(rng, CLAUSES), rng.randint(1, 12)
    level = one_of(rng, "INFO INFO INFO WARNING SEVERE FINE")
    thread = one_of(rng, f"main Catalina-utility-{few} ajp-nio-8009-exec-{few} Thread-{few}")
    package = one_of(rng, "catalina.startup catalina.core coyote tomcat.util.net jasper.servlet")
    name = one_of(rng, "HostConfig StandardContext AbstractProtocol NioEndpoint TldScanner")
    method = one_of(rng, f"start init log deployWAR <init> load{one_of(rng, THINGS).title()}")
    source = f"org.apache.{package}.{name}"
    line = f"{at:%d-%b-%Y %H:%M:%S}.{millis(at)} {level} [{thread}] {source}.{method} {text}"
    return line, {
        "timestamp": at.isoformat(timespec="milliseconds"), "level": level, "thread": thread,
        "class": source, "method": method, "message": text,
    }  # fmt: skip


def haproxy(rng: Random) -> tuple[str, Json]:
    at, client, port = moment(rng), ip(rng), rng.randint(1024, 65_535)
    backend, status = one_of(rng, SERVICES), rng.choice((200, 200, 200, 204, 302, 401, 404, 503))
    server = None if status == 503 else f"srv{rng.randint(1, 12)}"
    waits = [rng.randint(0, 30), 0, rng.randint(0, 5), rng.randint(1, 10 ** rng.randint(1, 4))]
    total, size = sum(waits) + rng.randint(0, 9), rng.randint(120, 90_000)
    timers = "/".join(map(str, [*(waits if server else [waits[0], -1, -1, -1]), total]))
    method, path = one_of(rng, "GET GET GET POST PATCH OPTIONS"), url_path(rng)
    cookie = f"SID={hexadecimal(rng, 6)}" if rng.random() < 0.2 else "-"
    busy = "/".join(map(str, sorted((rng.randint(0, 60) for _ in range(4)), reverse=True)))
    line = (
        f"{client}:{port} [{at:%d/%b/%Y:%H:%M:%S}.{millis(at)}] "
        f"{one_of(rng, 'http-in https-in~')} {backend}/{server or '<NOSRV>'} {timers} {status} "
        f'{size} {cookie} - {"----" if server else "SC--"} {busy}/0 0/0 "{method} {path} HTTP/1.1"'
    )
    return line, {
        "client": client, "port": port, "backend": backend, "server": server, "total_ms": total,
        "status": status, "bytes": size, "method": method, "path": path,
    }  # fmt: skip


FORMATS: tuple[Format, ...] = (nginx_error, postgres, syslog_5424, logcat, tomcat, haproxy)
