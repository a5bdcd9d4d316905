"""Errors that a user can act on. Each has the code that scripts see."""

from typing import Any


class BywayError(Exception):
    """A request that cannot be met. `details` are plain values, added to the JSON error."""

    code = "error"

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.message = message
        self.details = details


class BadRequest(BywayError):
    code = "bad_request"


class NotFound(BywayError):
    code = "not_found"


class Ambiguous(BywayError):
    """Carries `candidates`: places or regions, each with a `label` to type back."""

    code = "ambiguous"


class OffMap(BywayError):
    code = "off_map"


class NoRoute(BywayError):
    code = "no_route"


class BadFile(BywayError):
    """A file that the user supplied cannot be used."""

    code = "bad_file"


class NetworkError(BywayError):
    """A download failed."""

    code = "network"


class StorageError(BywayError):
    """Stored data is damaged, from a newer release, or cannot be written."""

    code = "storage"


class MissingExtra(BywayError):
    code = "missing_extra"
