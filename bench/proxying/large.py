"""Memory and the mind's files under a stream of different 60 KB prompts."""

import time
from argparse import Namespace
from collections.abc import Iterator
from itertools import islice

from harness.driver import fresh_mind
from harness.load import press
from harness.processes import peak_megabytes
from harness.report import print_table
from proxying import texts
from proxying.minds import serving, wait_until_idle
from proxying.peers import instant_backend

SIZE, CONNECTIONS, BATCH = 60_000, 4, 50
SMALL, DEFAULT = 30, 500
MEGABYTES_SENT = {SMALL: 150, DEFAULT: 750}
HEADER = ("Limit", "Sent", "Recorded", "Peak memory", "Largest file", "Largest WAL")


def measure(options: Namespace) -> Iterator[str]:
    rows = []
    for limit, megabytes in MEGABYTES_SENT.items():
        chats = texts.prompts(options.seed, "large", SIZE)
        with instant_backend() as backend, fresh_mind(options.binary) as mind:
            if limit != DEFAULT:
                mind.configure("retention", max_megabytes=limit)
            with serving(mind, backend.url) as served:
                sent, wal, deadline = 0, 0.0, time.monotonic() + options.large_seconds
                while sent * SIZE < megabytes * 1e6 and time.monotonic() < deadline:
                    sent += press(
                        served.server.url, list(islice(chats, BATCH)), CONNECTIONS
                    ).with_model
                    wal = max(wal, mind.megabytes("db-wal"))
                wait_until_idle(served.server)
                memory, recorded = peak_megabytes(served.server.pid), served.recorded().total()
            # The file never shrinks, and the stop has moved the WAL into it.
            file = mind.megabytes()
        sizes = (f"{size:.0f} MB" for size in (memory, file, wal))
        rows.append([f"{limit} MB", f"{sent} ({sent * SIZE / 1e6:.0f} MB)", recorded, *sizes])
        if recorded != sent:
            yield f"{sent} large prompts were sent, and {recorded} recorded"
        if file > limit:
            yield f"the file grew to {file:.1f} MB, over its limit of {limit}"
        if sent * SIZE < limit * 1e6:
            yield f"too little was sent to reach the limit of {limit} MB; raise --large-seconds"
    print_table(f"Prompts of 60 KB on {CONNECTIONS} connections, one run", HEADER, rows)
