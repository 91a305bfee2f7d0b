"""Model-written spreadsheet transformations. Each draws one cell and what it should become."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from random import Random

FAMILIES = ("dates", "times", "numbers", "names", "addresses", "phones", "codes", "other")

MODULES = {"tuning": FAMILIES, "frozen": ("frozen",)}


@dataclass(frozen=True)
class Task:
    name: str
    family: str
    draw: Callable[[Random], tuple[str, str]]


def load(set_name: str) -> list[Task]:
    """Imports only that set, so that not even a traceback shows a frozen task while tuning."""
    modules = (import_module(f"sheets.{name}") for name in MODULES[set_name])
    return [
        Task(draw.__name__, family, draw)
        for module in modules
        for family, draws in module.TASKS.items()
        for draw in draws
    ]
