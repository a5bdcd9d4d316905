"""How long work reports on itself."""

from collections.abc import Callable

# What is being done now, and the share of the whole job that is finished.
type Progress = Callable[[str, float], None]


def silently(stage: str, share: float) -> None:
    """Report to nobody."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a job that fills `start` to `end` of a larger one."""
    return lambda stage, share: progress(stage, start + share * (end - start))
