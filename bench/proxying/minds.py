"""habitus in front of a backend, and what its mind has recorded."""

import json
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.request import Request, urlopen

from harness.cases import Case
from harness.chat import Chat, request_body
from harness.driver import PATHS_WITHOUT_MODEL, Habitus, Reply
from harness.processes import goes_quiet
from harness.server import Server

# Long enough for work that starts on a short timer.
PAUSE_SECONDS = 0.3
IDLE_SECONDS = 30
STILL_BUSY = f"still busy after {IDLE_SECONDS} s, so its CPU time is only a lower bound"


@dataclass(frozen=True)
class Served:
    mind: Habitus
    server: Server

    def recorded(self) -> Counter[str]:
        """Requests by path, with both kinds of method as `learned`."""
        counts = Counter[str](self.mind.status()["requests"])
        learned = sum(counts[path] for path in PATHS_WITHOUT_MODEL)
        return Counter(learned=learned, guided=counts["guided"], declined=counts["declined"])

    def confirm(self, chat: Chat) -> None:
        """Has the backend answer, and marks its answer right."""
        body, kind = json.dumps(request_body(chat.messages)), {"content-type": "application/json"}
        with urlopen(Request(f"{self.server.url}/v1/chat/completions", body.encode(), kind)) as got:
            answer = json.load(got)["choices"][0]["message"]["content"]
            case = Case(chat.messages[-1].content, None, chat.kind)
            reply = Reply(case, answer, "guided", id=got.headers["x-habitus-id"])
        wait_until_idle(self.server)
        self.mind.judge(reply, None, right=True)
        wait_until_idle(self.server)


def wait_until_idle(server: Server) -> bool:
    """Gives up with False, since a fast burst can leave an hour of work."""
    if not goes_quiet(server.pid, IDLE_SECONDS):
        return False
    time.sleep(PAUSE_SECONDS)
    return goes_quiet(server.pid, IDLE_SECONDS)


@contextmanager
def serving(mind: Habitus, backend: str) -> Iterator[Served]:
    with mind.server(f"{backend}/v1") as server:
        wait_until_idle(server)
        yield Served(mind, server)
