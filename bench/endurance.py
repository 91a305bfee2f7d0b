"""A million requests through one server: its memory, and the size of its file. Linux only."""

from pathlib import Path

from harness.backend import scripted_backend
from harness.cases import seeded
from harness.chat import Chat
from harness.driver import fresh_mind
from harness.load import press
from harness.options import common_options, positive
from harness.report import percentile, print_table
from harness.script import Script
from problems import estate

STAGES = 10
CONNECTIONS = 4
PROSE_SHARE = 0.005
HEADER = ("Requests", "A second", "Procedures, p99", "Memory", "File", "WAL")


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_DIR")
    parser.add_argument("--requests", type=positive, default=1_000_000, help="default: 1000000")
    parser.add_argument("--megabytes", type=positive, help="default: habitus's own retention")
    options = parser.parse_args()
    words, rng = estate.words_in(options.data), seeded(options.seed, "endurance")
    world = estate.generate(options.seed, words, 20, 100)
    news = estate.generate(-options.seed, words, 1, 2000)

    def draw() -> Chat:
        return news.question(rng) if rng.random() < PROSE_SHARE else world.quote(rng)

    rows, each = [], options.requests // STAGES
    with fresh_mind(options.binary) as mind:
        if options.megabytes:
            mind.configure("retention", max_megabytes=options.megabytes)
        mind.teach_rows(map(estate.as_row, world.examples(rng)))
        with scripted_backend(Script({}), 0) as backend, mind.server(backend.url) as server:
            for stage in range(1, STAGES + 1):
                load = press(server.url, (draw() for _ in range(each)), CONNECTIONS)
                sizes = (server.megabytes(), mind.megabytes(), mind.megabytes("db-wal"))
                times = (f"{load.rate:.0f}", f"{percentile(load.millis, 99):.1f} ms")
                rows.append([stage * each, *times, *(f"{size:.0f} MB" for size in sizes)])
        print_table(f"{CONNECTIONS} connections, seed {options.seed}", HEADER, rows)
        print(f"Counted by `status`: {mind.status()['requests']['total']}. Replay: {mind.replay()}")


if __name__ == "__main__":
    main()
