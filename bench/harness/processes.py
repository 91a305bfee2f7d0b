"""What a process spends, and when it has gone quiet. Linux only."""

import os
import shlex
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

QUIET_SECONDS = 0.08
QUIET_SHARE = 0.15
PATIENCE_SECONDS = 900
COST_HEADER = ("CPU seconds", "Peak MB", "Seconds")


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    peak_megabytes: float
    seconds: float

    def cells(self) -> list[object]:
        return [f"{self.cpu_seconds:.1f}", f"{self.peak_megabytes:.0f}", f"{self.seconds:.0f}"]


def cpu_ticks(stat: str) -> int:
    """Fields 14 to 17 of /proc/PID/stat: user and system time, with that of finished children."""
    return sum(map(int, _after_name(stat)[11:15]))


def cpu_seconds(pid: int) -> float:
    """With that of its children, running or finished."""
    ticks = sum(cpu_ticks(stat) for own in _family(pid) for stat in _read(own, "stat"))
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    """The sum of its peak and its running children's, so shared pages count more than once."""
    fields = (text.partition("VmHWM:")[2] for own in _family(pid) for text in _read(own, "status"))
    return sum(int(field.split()[0]) for field in fields if field) * 1024 / 1e6


def wait_until_quiet(pid: int) -> None:
    if not goes_quiet(pid, PATIENCE_SECONDS):
        raise SystemExit(f"the server was still busy after {PATIENCE_SECONDS} seconds")


def goes_quiet(pid: int, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        before = cpu_seconds(pid)
        time.sleep(QUIET_SECONDS)
        if cpu_seconds(pid) - before < QUIET_SHARE * QUIET_SECONDS and not _has_work(pid):
            return True
    return False


def run_measured(command: Sequence[str], environment: Mapping[str, str]) -> Cost:
    """A child's peak starts from this process's memory, so hold little when calling."""
    started = time.perf_counter()
    with (
        TemporaryFile("w+", encoding="utf-8") as errors,
        subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env=environment,
        ) as process,
    ):
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = code = os.waitstatus_to_exitcode(status)
        if code != 0:
            errors.seek(0)
            raise SystemExit(f"{shlex.join(command)} exited with {code}\n{errors.read()}")
    seconds = time.perf_counter() - started
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, seconds)


def _has_work(pid: int) -> bool:
    """On a busy machine, a thread that waits for a core or the disk gains no time."""
    stats = (stat for own in _family(pid) for stat in _read(own, "task/*/stat"))
    return any(_after_name(stat)[0] in ("R", "D") for stat in stats)


def _family(pid: int) -> Iterator[int]:
    yield pid
    for child in " ".join(_read(pid, "task/*/children")).split():
        yield from _family(int(child))


def _read(pid: int, pattern: str) -> list[str]:
    """Threads and children may end at any moment."""
    texts = []
    with suppress(FileNotFoundError, ProcessLookupError):
        for file in Path(f"/proc/{pid}").glob(pattern):
            with suppress(FileNotFoundError, ProcessLookupError):
                texts.append(file.read_text())
    return texts


def _after_name(stat: str) -> list[str]:
    # The program's name, which is field 2, may hold spaces and brackets.
    return stat.rpartition(")")[2].split()
