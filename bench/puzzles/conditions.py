"""The three ways in which a scenario is answered."""

from pathlib import Path
from typing import NamedTuple

from harness.chat import Json
from harness.driver import fresh_mind
from puzzles.data import Scenario

EXPANSION, DIRECT, STEPS = "expansion", "direct", "step by step"
BASELINES = (DIRECT, STEPS)

DIRECT_TOKENS = 150
INSTRUCTION = (
    "Reason step by step. Look for conflicts between the notes, for missing facts and for causes. "
    "Then answer."
)


class Prompt(NamedTuple):
    text: str
    max_tokens: int


def expand(binary: Path, scenario: Scenario, level: int | None) -> Json:
    with fresh_mind(binary) as mind:
        for record in scenario.records:
            mind.stop_clock(record.at)
            if record.source:
                mind.observe(record.source, record.text)
            else:
                mind.remember_one(record.text)
        # Listing beliefs runs a cycle, which the mind that is asked should not have had.
        with mind.copy() as other:
            other.stop_clock(scenario.now)
            contested = [own["text"] for own in other.beliefs() if own["status"] == "contested"]
        mind.stop_clock(scenario.now)
        if level is not None:
            mind.configure("expansion", level=level)
        reply, seconds = mind.think(scenario.ask)
        trace = mind.trace(str(reply["id"]))
    steps = [own for own in trace["steps"] if own["step"] == "cognitive_expansion"]
    if not steps:
        raise SystemExit(f"the trace of {scenario.name} has no cognitive_expansion step")
    return {
        "answer": reply["answer"] or "",
        "seconds": seconds,
        "tokens": trace["completion_tokens"],
        "contested_before": contested,
        "step": steps[-1],
    }


def baseline_prompts(scenario: Scenario, expanded: Json) -> dict[str, Prompt]:
    question = f"{(expanded['step']['notes'] or '').strip()}\n\n{scenario.ask}".lstrip()
    return {
        DIRECT: Prompt(question, DIRECT_TOKENS),
        STEPS: Prompt(f"{question}\n\n{INSTRUCTION}", max(DIRECT_TOKENS, expanded["tokens"])),
    }
