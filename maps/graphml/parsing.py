"""The nodes and edges of a GraphML file, read as a stream."""

import bz2
import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from maps.errors import BadFile
from maps.osm.limits import check_expansion
from maps.text import file_size

MAX_BYTES = 2_000_000_000
_MAX_ELEMENT_BYTES = 10_000_000
_ALWAYS_UNPACKED_BYTES = 5_000_000  # less than for OpenStreetMap, as this parser is slower
_MAX_DEPTH = 50
_CHUNK_BYTES = 1 << 20
_ROOT = re.compile(rb"<(?:\w+:)?graphml[\s>]")
_FAULTS = (expat.ExpatError, ValueError, LookupError, EOFError, OSError, zlib.error)


class Element(NamedTuple):
    kind: str  # "graph", "node" or "edge"
    attributes: dict[str, str]
    data: dict[str, str]


def is_graphml(path: Path) -> bool:
    with suppress(*_FAULTS):
        head = next(_chunks(path, 4096), b"") if path.is_file() else b""
        return bool(_ROOT.search(head.replace(b"\0", b"")))  # UTF-16 too
    return False


def parse(path: Path, take: Callable[[Element], None], on_chunk: Callable[[], None]) -> None:
    """Hands over each element as it ends. An edge's `directed` is always set."""
    reader, fed = _Reader(take), 0
    try:
        for chunk in _chunks(path, _CHUNK_BYTES):
            fed += len(chunk)
            if max(fed, path.stat().st_size) > MAX_BYTES:
                raise BadFile(f"{path.name} is too large: the limit is {file_size(MAX_BYTES)}.")
            if fed - reader.last_tag_at > _MAX_ELEMENT_BYTES:
                raise ValueError(f"one of its values is over {file_size(_MAX_ELEMENT_BYTES)}")
            reader.parser.Parse(chunk)
            on_chunk()
        reader.parser.Parse(b"", True)
    except _FAULTS as error:
        raise BadFile(f"{path.name} cannot be read as a graph of streets: {error}.") from error


def _chunks(path: Path, size: int) -> Iterator[bytes]:
    with path.open("rb") as packed:
        stream: BufferedIOBase = packed
        if packed.peek(3).startswith(b"\x1f\x8b"):
            stream = gzip.GzipFile(fileobj=packed)
        elif packed.peek(3).startswith(b"BZh"):
            stream = bz2.BZ2File(packed)
        while chunk := stream.read(size):
            check_expansion(path, packed.tell(), stream.tell(), _ALWAYS_UNPACKED_BYTES)
            yield chunk


class _Reader:
    def __init__(self, take: Callable[[Element], None]) -> None:
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartDoctypeDeclHandler = _refuse_doctype
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = lambda text: self._text.append(text)
        self.last_tag_at = 0
        self._take = take
        self._open = [Element("", {}, {})]
        self._text: list[str] = []
        self._names: dict[str, str] = {}  # of the keys, by id
        self._defaults: dict[str, dict[str, str]] = {}  # by kind of element

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        kind = tag.rpartition(":")[2]
        if len(self._open) > _MAX_DEPTH:
            raise ValueError("its elements are nested too deeply")
        if kind == "key":
            self._names[attributes.get("id", "")] = attributes.get("attr.name", "")
        elif kind == "edge":
            is_directed = self._open[-1].attributes.get("edgedefault") != "undirected"
            attributes.setdefault("directed", "true" if is_directed else "false")
        self._open.append(Element(kind, attributes, dict(self._defaults.get(kind, ()))))
        self._text, self.last_tag_at = [], self.parser.CurrentByteIndex

    def _end(self, _tag: str) -> None:
        element, parent = self._open.pop(), self._open[-1]
        text = "".join(self._text).strip()
        if element.kind == "data":
            key = element.attributes.get("key", "")
            parent.data[self._names.get(key) or key] = text
        elif element.kind == "default":
            defaults = self._defaults.setdefault(parent.attributes.get("for", ""), {})
            defaults[parent.attributes.get("attr.name", "")] = text
        elif element.kind in ("graph", "node", "edge"):
            self._take(element)


def _refuse_doctype(*_declaration: object) -> None:
    raise ValueError("it has a DOCTYPE, which could make it expand without end")
