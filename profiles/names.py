"""Names that a user gives to drivers, contexts and saved places."""

import unicodedata

from maps.errors import BadRequest
from maps.text import printable

MAX_NAME_LENGTH = 100


def checked_name(name: str, what: str) -> str:
    """The name as it is stored, however its accents and spaces were typed."""
    if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
        raise BadRequest(f"The name of a {what} must be 1 to {MAX_NAME_LENGTH} characters of text.")
    if printable(name.strip()) != name.strip():
        raise BadRequest(f"The name of a {what} cannot hold control characters.")
    return _tidied(name)


def folded(name: str) -> str:
    """What two names share if they differ only in case or spacing."""
    return _tidied(name).casefold()


def _tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())
