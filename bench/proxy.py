"""habitus as a proxy, beside nginx and LiteLLM. Needs Linux, nginx and wrk."""

from pathlib import Path

from harness.options import common_options, positive
from proxying import cpu, delay, large, rate, streams

# Each prints its table, and yields what makes its figures unsound.
PARTS = {
    "rate": rate.measure,
    "latency": delay.measure,
    "cpu": cpu.measure,
    "streams": streams.measure,
    "large": large.measure,
}


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=PARTS, default=list(PARTS), help="default: all")
    add("--runs", type=positive, default=3, help="default: 3")
    add("--seconds", type=positive, default=3, help="of a run of rate or cpu; default: 3")
    add("--streams", type=positive, default=2000, help="default: 2000")
    add("--large-seconds", type=positive, default=60, help="at most, for a limit; default: 60")
    add("--litellm", type=Path, metavar="PATH", help="LiteLLM's program, to add it to rate")
    add("--data", type=Path, metavar="DATA_DIR", help="holds banking77, to time a label's answer")
    options = parser.parse_args()
    if faults := [f"{name}: {fault}" for name in options.only for fault in PARTS[name](options)]:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
