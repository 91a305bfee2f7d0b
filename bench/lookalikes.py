"""Teach maths problems, then ask requests that only look like them. No model."""

from harness.cases import save
from harness.driver import teach_then_ask
from harness.options import common_options
from harness.report import print_details, print_tallies
from problems import maths
from problems.lookalikes import lookalikes

# The longer lesson makes more methods active, and each is a chance to answer wrongly.
LESSONS = (100, 200)


def main() -> None:
    options = common_options(__doc__).parse_args()
    requests = lookalikes(options.seed)
    save(options.write, "lookalikes-test", requests)
    results = {}
    for count in LESSONS:
        taught = maths.taught(options.seed, count)
        save(options.write, f"lookalikes-teach{count}", taught)
        results[str(count)] = teach_then_ask(options.binary, taught, requests)
    print_tallies(f"Look-alikes without the model, seed {options.seed}", "Taught", results)
    if options.verbose:
        for lesson, replies in results.items():
            print_details(f"{lesson} taught", replies)


if __name__ == "__main__":
    main()
