"""Load from wrk, which is fast enough to keep nginx busy."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.chat import request_body
from problems.shapes import bare
from proxying.peers import KEY, program

CONNECTIONS = 16
SCRIPT = Path(__file__).with_name("requests.lua")


@dataclass(frozen=True)
class Prompts:
    """Every head with every tail."""

    heads: Sequence[str]
    tails: Sequence[str]


@dataclass(frozen=True)
class Burst:
    responses: int
    failures: int
    """Errors of a connection or in a status."""
    seconds: float
    median_millis: float


def burst(url: str, prompts: Prompts, seconds: int, skipped: int = 0) -> Burst:
    before, after = json.dumps(request_body(bare("@"))).split("@")
    with TemporaryDirectory(prefix="habitus-bench-") as folder:
        heads, tails = Path(folder, "heads"), Path(folder, "tails")
        heads.write_text("".join(f"{before}{json.dumps(t)[1:-1]}\n" for t in prompts.heads))
        tails.write_text("".join(f"{json.dumps(t)[1:-1]}{after}\n" for t in prompts.tails))
        flags = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout=60s", "-s", str(SCRIPT)]
        command = [program("wrk"), *flags, url, "--", str(heads), str(tails), str(skipped), KEY]
        printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    responses, failures, micros, middle = map(int, printed.splitlines()[-1].split())
    return Burst(responses, failures, micros / 1e6, middle / 1000)
