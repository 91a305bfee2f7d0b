"""What `habitus serve` spends while nobody asks: backend calls and processor time. Linux only."""

import os
import time
from pathlib import Path

from facts.generator import generate
from harness.backend import scripted_backend
from harness.cases import save
from harness.driver import fresh_mind
from harness.options import add_backend_delay, common_options, positive
from harness.report import print_table
from harness.script import Script
from problems import maths

FACTS = 1000
TAUGHT = 10
GOAL = "Paint the fence"
WARM_UP_SECONDS = 10

HEADER = ("Seconds", "Backend calls", "CPU seconds", "Share of a core", "Calls before the count")


def cpu_ticks(stat: str) -> int:
    """Fields 14 to 17 of /proc/PID/stat: user and system time, with that of finished children."""
    # The program's name, which is field 2, may hold spaces and brackets.
    return sum(map(int, stat.rpartition(")")[2].split()[11:15]))


def _cpu_seconds(pid: int) -> float:
    return cpu_ticks(Path(f"/proc/{pid}/stat").read_text()) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("--seconds", type=positive, default=120, help="default: 120")
    add_backend_delay(parser)
    options = parser.parse_args()
    taught = maths.taught(options.seed, TAUGHT)
    save(options.write, "idle-teach", taught)
    with fresh_mind(options.binary) as mind:
        mind.remember(fact.text for fact in generate(options.seed)[:FACTS])
        mind.add_goal(GOAL)
        mind.teach(taught)
        with (
            scripted_backend(Script({}), options.backend_millis) as backend,
            mind.server(backend.url) as server,
        ):
            time.sleep(WARM_UP_SECONDS)
            early_calls, early_cpu = backend.calls().total(), _cpu_seconds(server.pid)
            started = time.perf_counter()
            time.sleep(options.seconds)
            calls = backend.calls().total() - early_calls
            cpu = _cpu_seconds(server.pid) - early_cpu
            seconds = time.perf_counter() - started
    print_table(
        f"An idle server with {FACTS} facts, a goal and {TAUGHT} taught rows, seed {options.seed}",
        HEADER,
        [[f"{seconds:.0f}", calls, f"{cpu:.2f}", f"{cpu / seconds:.3%}", early_calls]],
    )


if __name__ == "__main__":
    main()
