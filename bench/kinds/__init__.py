"""Kinds of everyday request. Each is a function that draws one request and its answer."""

from collections.abc import Callable
from importlib import import_module
from random import Random

Kind = Callable[[Random], tuple[str, str]]

MODULES = {"tuning": ("home", "office", "school", "shop"), "frozen": ("frozen",)}


def load(set_name: str) -> list[Kind]:
    """Imports only that set, so that not even a traceback shows a frozen kind while tuning."""
    modules = (import_module(f"kinds.{name}") for name in MODULES[set_name])
    return [kind for module in modules for kind in module.KINDS]
