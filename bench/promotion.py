"""Exports what one server has learned from a log's start, and plays the rest to a second."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.driver import Habitus, fresh_mind
from harness.logs import SUFFIX, Logged, means_the_same, read_log
from harness.options import common_options, fraction, positive
from harness.playing import SAVING_HEADER, Turn, play, scores
from harness.report import print_table

HEADER = ("Mind", *SAVING_HEADER, "Unlike the log")
DREAM_ROUNDS = 4


def played(mind: Habitus, log: Sequence[Logged]) -> list[object]:
    turns = [Turn(row.request, row.reply) for row in log]
    result, _ = play(mind, turns, dream_rounds=DREAM_ROUNDS)
    answers = ((result.outcomes[at].answer, log[at].reply) for at in result.local)
    return scores(result, sum(not means_the_same(*pair) for pair in answers))


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR", help=f"holds traffic/NAME{SUFFIX}")
    add("--log", default="banking77-deepseek", metavar="NAME")
    add("--first", type=positive, default=6000, metavar="N", help="requests to the first server")
    add("--rest", type=positive, metavar="N", help="requests to the second; default: all others")
    add("--max-error", type=fraction, help="default: habitus's own")
    options = parser.parse_args()
    log = read_log(options.data / "traffic" / f"{options.log}{SUFFIX}")
    first, rest = log[: options.first], log[options.first :][: options.rest]
    with TemporaryDirectory() as folder:
        file = Path(folder) / "context.json"
        with fresh_mind(options.binary, options.max_error) as mind:
            rows = [["The first", *played(mind, first)]]
            mind.finish_learning()
            mind.export_busiest_context(file)
        with fresh_mind(options.binary, options.max_error) as mind:
            mind.import_context(file)
            rows.append(["Empty, with the import", *played(mind, rest)])
        with fresh_mind(options.binary, options.max_error) as mind:
            rows.append(["Empty", *played(mind, rest)])
        print_table(f"{options.log}: a file of {file.stat().st_size / 1e6:.1f} MB", HEADER, rows)


if __name__ == "__main__":
    main()
