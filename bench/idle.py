"""What `habitus serve` spends while nobody asks: backend calls and processor time. Linux only."""

import time

from facts.generator import generate
from harness.backend import scripted_backend
from harness.cases import save
from harness.driver import fresh_mind
from harness.options import add_backend_delay, common_options, positive
from harness.processes import cpu_seconds
from harness.report import print_table
from harness.script import Script
from problems import maths

FACTS = 1000
TAUGHT = 10
GOAL = "Paint the fence"
WARM_UP_SECONDS = 10

HEADER = ("Seconds", "Backend calls", "CPU seconds", "Share of a core", "Calls before the count")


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
            early_calls, early_cpu = backend.calls().total(), cpu_seconds(server.pid)
            started = time.perf_counter()
            time.sleep(options.seconds)
            calls = backend.calls().total() - early_calls
            cpu = cpu_seconds(server.pid) - early_cpu
            seconds = time.perf_counter() - started
    print_table(
        f"An idle server with {FACTS} facts, a goal and {TAUGHT} taught rows, seed {options.seed}",
        HEADER,
        [[f"{seconds:.0f}", calls, f"{cpu:.2f}", f"{cpu / seconds:.3%}", early_calls]],
    )


if __name__ == "__main__":
    main()
