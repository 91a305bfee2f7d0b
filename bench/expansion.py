"""Planted conflicts, gaps and causes: how often expansion finds them, beside two baselines."""

import os
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from harness.cases import save_lines
from harness.chat import Json, Message
from harness.driver import fresh_mind
from harness.embedded import complete
from harness.journal import Journal, key_of
from harness.options import common_options, not_negative, positive
from puzzles import data
from puzzles.conditions import EXPANSION, baseline_prompts, expand
from puzzles.data import Scenario
from puzzles.report import Result, print_report, verdict


def _progress(place: str, scenario: Scenario, row: Json, *, saved: bool) -> None:
    print(
        f"{place} {scenario.name} ({scenario.planted}), {row['condition']}: "
        f"{verdict(scenario, row)}, {row['seconds']:.0f} s, {row['tokens']} tokens"
        + (" (saved)" if saved else ""),
        file=sys.stderr,
        flush=True,
    )


def run_expansion(
    scenarios: Sequence[Scenario], journal: Journal, options: Namespace
) -> list[Result]:
    results = []
    for place, scenario in enumerate(scenarios, 1):
        records = [asdict(record) for record in scenario.records]
        key = key_of(scenario.ask, scenario.now, records, options.level)
        saved = None if options.again else journal.get(key)
        about = {"scenario": scenario.name, "condition": EXPANSION, "level": options.level}
        row = saved or journal.add(key, about | expand(options.binary, scenario, options.level))
        _progress(f"{place}/{len(scenarios)}", scenario, row, saved=bool(saved))
        results.append(Result(scenario, {EXPANSION: row}))
    return results


def add_baselines(results: Sequence[Result], journal: Journal, binary: Path) -> None:
    """The server starts only if an answer is not saved."""
    planted = [result for result in results if result.scenario.planted != data.NOTHING]
    with ExitStack() as stack:
        url = None
        for place, result in enumerate(planted, 1):
            scenario = result.scenario
            for name, prompt in baseline_prompts(scenario, result.answers[EXPANSION]).items():
                key = key_of(*prompt)
                row = saved = journal.get(key)
                if row is None:
                    if url is None:
                        mind = stack.enter_context(fresh_mind(binary))
                        url = stack.enter_context(mind.server(None)).url
                    about = {"scenario": scenario.name, "condition": name, **prompt._asdict()}
                    answer = complete(url, [Message("user", prompt.text)], prompt.max_tokens)
                    row = journal.add(key, about | answer)
                result.answers[name] = row
                _progress(f"{place}/{len(planted)}", scenario, row, saved=bool(saved))


def _kinds(text: str) -> list[str]:
    if not set(text.split(",")) <= set(data.KINDS):
        raise ArgumentTypeError(f"the kinds are {','.join(data.KINDS)}")
    return text.split(",")


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--only", type=_kinds, default=data.KINDS, metavar="KIND,…", help=",".join(data.KINDS))
    add("--rows", type=positive, metavar="N", help="the first N scenarios, of each kind in turn")
    level = os.environ.get("HABITUS_EXPANSION_LEVEL")
    add("--level", type=not_negative, default=level, metavar="N", help="the ladder's highest step")
    add("--no-baselines", action="store_true", help="run expansion alone")
    add("--save", type=Path, metavar="FILE", help="append each answer here, and resume from it")
    add("--again", action="store_true", help="redo the saved expansions")
    options = parser.parse_args()
    scenarios = data.scenarios(options.only)[: options.rows]
    save_lines(options.write, "scenarios", map(asdict, scenarios))
    journal = Journal(options.save)
    results = run_expansion(scenarios, journal, options)
    # Afterwards, so that no second copy of the model is loaded while expansion is timed.
    if not options.no_baselines:
        add_baselines(results, journal, options.binary)
    at_level = "the default level" if options.level is None else f"level {options.level}"
    print(f"## Expansion, {at_level}\n")
    print_report(results, verbose=options.verbose)


if __name__ == "__main__":
    main()
