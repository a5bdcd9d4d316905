"""Whatever went wrong, as an error that a person or a script can act on."""

import errno
import os
from typing import Any

from maps.errors import BadFile, BywayError, StorageError
from maps.files import NO_ROOM
from maps.place import Place
from maps.text import printable
from tui.exports.places import place_document

_CANNOT_STORE = (*NO_ROOM, errno.EROFS)
_LONGEST_MESSAGE = 1000


class Declined(BywayError):
    code = "declined"


class OutOfMemory(BywayError):
    code = "out_of_memory"


class InternalError(BywayError):
    code = "internal"


def explained(error: Exception) -> BywayError:
    """With BYWAY_DEBUG set, a fault in Byway itself is raised again, for its traceback."""
    if isinstance(error, BywayError):
        return error
    if isinstance(error, OSError):
        where = f"{error.filename}: " if error.filename else ""
        kind = StorageError if error.errno in _CANNOT_STORE else BadFile
        return kind(f"{where}{error.strerror or error}.")
    if isinstance(error, MemoryError):
        return OutOfMemory("There is not enough memory. `map import --bbox` makes a smaller map.")
    if os.environ.get("BYWAY_DEBUG"):
        raise error
    return InternalError(
        f"Byway met a fault of its own ({type(error).__name__}: {error}). "
        "Run it with BYWAY_DEBUG=1 to see where."
    )


def error_message(error: BywayError) -> str:
    """One line of modest length, even where the message quotes the user."""
    message = printable(error.message)
    return message if len(message) <= _LONGEST_MESSAGE else f"{message[:_LONGEST_MESSAGE]}..."


def error_document(error: BywayError) -> dict[str, Any]:
    body = {"code": error.code, "message": error_message(error), **error.details}
    if "candidates" in body:
        body["candidates"] = [
            place_document(each)
            if isinstance(each, Place)
            else {"label": each.label, "id": each.id}
            for each in body["candidates"]
        ]
    return {"error": body}
