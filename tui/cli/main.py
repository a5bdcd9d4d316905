"""The entry point: runs a command, and turns every way it can end into an exit status."""

import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from maps.errors import BadRequest, BywayError
from tui.cli.output import note, print_json
from tui.cli.root import byway
from tui.failures import error_document, error_message, explained

DONE, NOT_MET, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_NEGATIVE_COORDINATE = re.compile(r"-[\d.]+[,;°\s]")


def main() -> None:
    # NumPy would start a thread for each core, which Byway's small products never repay.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading numba makes a great many objects that all stay, so collecting often is wasted.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _fill_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # Already reported. Python would try again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # spares the collection on the way out
    sys.exit(status)


def _fill_closed_streams() -> None:
    """As after `>&-`. The next file to be opened would otherwise get the stream's descriptor."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, errors="replace"))


def run(arguments: Sequence[str]) -> int:
    # Looked for by hand, since parsing can fail before it gets that far.
    as_json = "--json" in arguments
    try:
        status = _invoke(arguments)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        return NOT_MET
    except KeyboardInterrupt:
        note("Stopped.")
        return INTERRUPTED
    except click.ClickException as error:
        if as_json:
            _report(BadRequest(error.format_message()), as_json)
        else:
            _show_usage(error)
        return error.exit_code
    except Exception as error:
        failure = explained(error)
        _report(failure, as_json)
        return WRONG_USAGE if isinstance(failure, BadRequest) else NOT_MET


def _invoke(arguments: Sequence[str]) -> int:
    # A space in front keeps -33.9,18.4 from being read as an option.
    words = [f" {word}" if _NEGATIVE_COORDINATE.match(word) else word for word in arguments]
    try:
        status = byway.main(words, prog_name="byway", standalone_mode=False)
    except click.Abort as stop:
        # Click takes any EOFError for the user's Ctrl+D, even one from a truncated file.
        raise stop.__cause__ or KeyboardInterrupt from None
    return status if isinstance(status, int) else DONE


def _show_usage(error: click.ClickException) -> None:
    text = io.StringIO()
    error.show(text)
    note(*text.getvalue().splitlines())


def _report(error: BywayError, as_json: bool) -> None:
    if as_json:
        with suppress(OSError):  # stdout itself may be what failed
            print_json(error_document(error))
            return
    candidates = error.details.get("candidates", ())
    hint = " Type one of these:" if candidates else ""
    note(f"Error: {error_message(error)}{hint}", *(f"  {each.label}" for each in candidates))
