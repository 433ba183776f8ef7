"""Varying the numbers of a strategy or of preferences, for restarts and for tuning."""

from dataclasses import fields, replace
from math import exp
from random import Random
from typing import Any, TypeVar

from instgen.search.preferences import Preferences
from instgen.search.strategy import Strategy

Settings = TypeVar("Settings", Strategy, Preferences)

_COUNTS = ("conflict_steps", "trigger_steps", "most_formulas", "batch")
_FIXED = ("noise", "share")
SIGNED = ("merit", "rank")  # how the names of numbers start that may be negative


def weights_of(settings: Settings) -> list[str]:
    """The numbers that may vary."""
    reals: list[str] = [it.name for it in fields(settings) if isinstance(it.default, float)]
    return [it for it in (*_COUNTS, *reals) if hasattr(settings, it) and it not in _FIXED]


def moved(settings: Settings, steps: dict[str, float]) -> Settings:
    """Each named number is multiplied by e to its step. A signed one has twice the step added."""
    changes: dict[str, Any] = {}
    for name, step in steps.items():
        old = getattr(settings, name)
        value = old + 2 * step if name.startswith(SIGNED) else old * exp(step)
        changes[name] = max(round(value), 1) if name in _COUNTS else value
    return replace(settings, **changes)


def shaken(settings: Settings, seed: int, spread: float) -> Settings:
    random = Random(seed)
    return moved(settings, {name: random.gauss(0, spread) for name in weights_of(settings)})
