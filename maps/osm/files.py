"""OpenStreetMap files as people bring them, turned into OPL and back."""

import bz2
import gzip
import html
import re
import zlib
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

import osmium

from maps.errors import BadFile
from maps.osm import limits
from maps.text import printable

_CHUNK_BYTES = 4 << 20
_DELETED = re.compile(
    rb"<(node|way|relation)\s([^>]*\b(?:action=[\"']delete|visible=[\"']false)[\"'][^>]*)>"
)
_ID = re.compile(rb"\bid=[\"'](-?\d+)")
_REMARK = re.compile(rb"<remark>([^<]*error[^<]*)", re.IGNORECASE)
_WEB_PAGE = re.compile(rb"<!doctype html|<html", re.IGNORECASE)
# A PBF block's header ends with the block's size, and a packed block starts with its unpacked size.
_VARINT = rb"([\x80-\xff]{0,4}[\x00-\x7f])"
_PACKED_SIZE, _UNPACKED_SIZE = re.compile(rb"\x18%b\Z" % _VARINT), re.compile(rb"\x10%b" % _VARINT)
_LONGEST_HEADER = 1 << 16


def dump_as_opl(path: Path, target: Path, keeps_all: bool) -> set[bytes]:
    """Write the file as OPL. Returns the objects that it marks as deleted, such as `w12`."""
    try:
        form = _form_of(path)
        if keeps_all:
            limits.check_file_fits(path.stat().st_size, form)
        if form == "pbf":
            limits.check_expansion(path, path.stat().st_size, _unpacked_size(path))
        deleted = set() if form == "pbf" else _check_xml(path, form)
        # Overpass's `out geom` has its coordinates on the ways alone.
        options = "" if form == "pbf" else ",locations_on_ways=true"
        # An absolute path, since libosmium would take `-` for stdin and `http:` for a download.
        source = osmium.io.File(path.absolute(), form)
        _convert([source], osmium.io.File(target, "opl,add_metadata=false" + options))
    except (RuntimeError, ValueError, EOFError, zlib.error, osmium.InvalidLocationError) as error:
        raise BadFile(
            f"{path.name} is cut short, damaged or not OpenStreetMap data ({error})."
        ) from error
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror or error}.") from error
    return deleted


def join_as_pbf(opl_files: Iterable[Path], target: Path) -> None:
    sources = [osmium.io.File(path.absolute(), "opl") for path in opl_files]
    _convert(sources, osmium.io.File(target, "pbf,add_metadata=false"))


def _convert(sources: list[osmium.io.File], target: osmium.io.File) -> None:
    with osmium.SimpleWriter(target, overwrite=True) as writer:
        for source in sources:
            with osmium.io.Reader(source) as reader:
                osmium.apply(reader, writer)


def _form_of(path: Path) -> str:
    """libosmium goes by the suffix, which a download from openstreetmap.org lacks."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise BadFile(f"{path} is a pipe or a device. Save the map as a file, and import that.")
    with path.open("rb") as file:
        head = file.read(16)
    if not head:
        raise BadFile(f"{path.name} is empty.")
    if head.startswith(b"\x1f\x8b"):
        return "osm.gz"
    if head.startswith(b"BZh"):
        return "osm.bz2"
    if head.startswith(b"PK"):
        raise BadFile(f"{path.name} is a zip archive. Import an .osm.pbf or .osm file.")
    return "pbf" if b"OSMHeader" in head else "osm"


def _unpacked_size(pbf: Path) -> int:
    """As its blocks state it. Damage is left for libosmium to name."""

    def number(varint: re.Match[bytes] | None) -> int:
        return sum((byte & 127) << 7 * at for at, byte in enumerate(varint[1])) if varint else 0

    total = 0
    with pbf.open("rb") as file:
        while 0 < (header := int.from_bytes(file.read(4))) <= _LONGEST_HEADER:
            end = number(_PACKED_SIZE.search(file.read(header))) + file.tell()
            total += number(_UNPACKED_SIZE.match(file.read(6)))
            file.seek(end)
    return total


def _check_xml(path: Path, form: str) -> set[bytes]:
    """Find what libosmium passes over: an editor's deletions and a server's error."""
    deleted: set[bytes] = set()
    unpack = gzip.open if form == "osm.gz" else bz2.open if form == "osm.bz2" else nullcontext
    with path.open("rb") as packed, unpack(packed) as file:
        chunk = file.read(_CHUNK_BYTES)
        if _WEB_PAGE.search(chunk[:1000]):
            raise BadFile(f"{path.name} is a web page, not a map. Its download may have failed.")
        if b"<" not in chunk:
            raise ValueError("it is not XML")
        while chunk:
            limits.check_expansion(path, packed.tell(), file.tell())
            if remark := _REMARK.search(chunk):
                said = printable(html.unescape(remark[1].decode(errors="replace"))).strip()
                raise BadFile(f"{path.name} is incomplete. The server reported: {said}")
            if b"delete" in chunk or b"false" in chunk:
                for kind, attributes in _DELETED.findall(chunk):
                    deleted.update(kind[:1] + number for number in _ID.findall(attributes))
            following = file.read(_CHUNK_BYTES)
            # The overlap catches an element that a chunk's end cuts in two.
            chunk = following and chunk[-2000:] + following
    return deleted
