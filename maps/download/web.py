"""The services' addresses, and asking them politely."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from urllib.parse import urlsplit

import requests

from maps.errors import NetworkError
from maps.text import file_size

USER_AGENT = f"Byway/{version('byway')} (terminal route advisor)"
PATIENCE_S = 30
CHUNK_BYTES = 64 << 10

_SERVICES = {
    "geofabrik": "https://download.geofabrik.de/index-v1-nogeom.json",
    "nominatim": "https://nominatim.openstreetmap.org/",
    "overpass": "https://overpass-api.de/api/interpreter",
}
_TURNED_AWAY = (403, 429)


class Broken(NetworkError):
    """The connection could not be made, or was lost."""


def address(service: str) -> str:
    return os.environ.get(f"BYWAY_{service.upper()}_URL") or _SERVICES[service]


@contextmanager
def asking(
    url: str,
    method: str = "GET",
    headers: Mapping[str, str] | None = None,
    form: Mapping[str, str] | None = None,
    expected: Collection[int] = (),
    patience_s: float = PATIENCE_S,
) -> Iterator[requests.Response]:
    """The answer after any redirects, with its body still to be read.

    A status of failure is an error, unless it is `expected`.
    """
    with (
        explaining(url),
        requests.request(
            method,
            url,
            headers={"User-Agent": USER_AGENT, **(headers or {})},
            data=form,
            timeout=(PATIENCE_S, patience_s),
            stream=True,
        ) as response,
    ):
        if response.status_code not in expected:
            check_status(response)
        yield response


def body_of(response: requests.Response, most_bytes: int) -> bytes:
    body = bytearray()
    for chunk in response.iter_content(CHUNK_BYTES):
        body += chunk
        if len(body) > most_bytes:
            raise NetworkError(f"{response.url} should be under {file_size(most_bytes)}.")
    return bytes(body)


def check_status(response: requests.Response, **_options: object) -> None:
    """Also serves as a response hook of `requests`."""
    said = f"{urlsplit(response.url).hostname} answered {response.status_code} {response.reason}"
    if response.status_code in _TURNED_AWAY:
        raise NetworkError(f"{said}. It limits its users, so Byway has stopped. Try again later.")
    if not response.ok:
        raise NetworkError(f"{said} for {urlsplit(response.url).path}.")


@contextmanager
def explaining(url: str) -> Iterator[None]:
    try:
        yield
    except requests.RequestException as error:
        if isinstance(error, ValueError):
            raise NetworkError(f"{url} is not a web address that Byway can use.") from error
        cause: BaseException = error
        while deeper := cause.__cause__ or cause.__context__:
            cause = deeper
        reason = getattr(cause, "strerror", None) or cause
        raise Broken(f"The connection to {urlsplit(url).hostname} failed ({reason}).") from error
