"""Have repricing.py run in the background, in a process that takes its memory with it."""

import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from engine.features import Vector
from maps.arrays import Floats

# With -P, a folder called `maps` or `engine` where the user stands is not taken for Byway's own.
_COMMAND = [sys.executable, "-P", "-m", "engine.index.repricing"]


class Repricer:
    """One job at a time. If it fails, as when the map has gone, searches are only no faster."""

    def __init__(self, map_folder: Path, high_arcs: int) -> None:
        self._folder, self._high_arcs = map_folder, high_arcs
        self.job: threading.Thread | None = None

    def start(self, weights: Vector, on_done: Callable[[Floats], None]) -> bool:
        """False if it is busy."""
        if self.job and self.job.is_alive():
            return False
        self.job = threading.Thread(target=self._run, args=(weights, on_done), daemon=True)
        self.job.start()
        return True

    def _run(self, weights: Vector, on_done: Callable[[Floats], None]) -> None:
        costs, pipe = np.empty(self._high_arcs, np.float32), subprocess.PIPE
        command = [*_COMMAND, str(self._folder)]
        with (
            suppress(OSError),
            subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child,
        ):
            # Through the pipe, since anyone on the machine can read a command's arguments.
            child.stdin.write(" ".join(map(repr, weights.tolist())).encode() + b"\n")  # type: ignore[union-attr]
            child.stdin.flush()  # type: ignore[union-attr]
            if child.stdout.readinto(costs.data.cast("B")) == costs.nbytes:  # type: ignore[union-attr]
                on_done(costs)
