"""A mind that was taught a price and a command, once for all the tests that need one."""

import atexit
import json
import shutil
import tempfile
from functools import cache
from pathlib import Path

from served import LIGHTS, teach, user

QUESTION, ANSWER = "What do 41 tickets cost?", "$369"
COMMAND, CALL = "Turn on the cellar lights", ("turn_on", {"room": "cellar"})


def copy_taught_mind(home: str) -> None:
    shutil.copytree(_taught_home(), home, dirs_exist_ok=True)


@cache
def _taught_home() -> str:
    home = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, home)
    rows = [{"input": f"What do {count} tickets cost?", "output": f"${9 * count}"} for count in range(2, 100, 7)]
    call = {"id": "call_1", "type": "function", "function": {"name": CALL[0], "arguments": json.dumps(CALL[1])}}
    messages = [*user(COMMAND), {"role": "assistant", "tool_calls": [call]}]
    rows.append({"messages": messages, "tools": [{"type": "function", "function": LIGHTS}]})
    lesson = Path(home, "lesson.jsonl")
    lesson.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    teach(home, lesson)
    return home
