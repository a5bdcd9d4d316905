"""An advisor that the study can use freely."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory

from profiles.advisor import Advisor
from profiles.driver import Driver
from profiles.store import Store


@contextmanager
def stand_in(advisor: Advisor) -> Iterator[Advisor]:
    """On the same open map, with a trip of its own and drivers who are thrown away afterwards."""
    with TemporaryDirectory(prefix="byway-study-", ignore_cleanup_errors=True) as folder:
        twin = copy(advisor)
        twin.driver = Driver(store=Store(Path(folder) / "profiles.sqlite"))
        twin.context = twin.current = None
        yield twin
