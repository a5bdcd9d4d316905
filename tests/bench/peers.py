"""Valhalla and OSRM (MLD) with their stock car profiles: built once per map, asked in process."""

import hashlib
import json
import os
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import osmium
import osrm
import valhalla

DEFAULT_CACHE = Path(tempfile.gettempdir()) / "byway-peers"


class Build(NamedTuple):
    """What an import cost. Sorting the file beforehand is not counted."""

    seconds: float
    cpu_seconds: float
    peak_mb: float
    disk_mb: float

    def __str__(self):
        return (
            f"{self.seconds:7.1f} s {self.cpu_seconds:7.1f} s of CPU"
            f" {self.peak_mb:7.0f} MB of memory {self.disk_mb:7.0f} MB of disk"
        )


class PeerRoute(NamedTuple):
    minutes: float
    km: float
    geometry: np.ndarray  # [lon, lat]


class Peer:
    """Points are (lon, lat).

    `ask(start, end, alternatives=0, detail=True)` gives the peer's own answer, or None if it has
    no route, and is the call to time. `routes` reads that answer.
    """

    name: str

    def __init__(self, source, cache=DEFAULT_CACHE):
        source = Path(source)
        with source.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:8]
        stem = source.name.partition(".")[0]  # OSRM cuts ".osm" out of any part of a path
        self.folder = Path(cache).resolve() / f"{stem}-{digest}" / self.name
        record = self.folder.with_suffix(".json")
        if not record.exists():
            record.write_text(json.dumps(self._build(source)))
        self.build = Build(*json.loads(record.read_text()))
        self._open()

    def routes(self, start, end, alternatives=0):
        """Best first; empty if there is none."""
        answer = self.ask(start, end, alternatives)
        return [] if answer is None else self._read(answer)

    def _build(self, source):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        pbf = self.folder / "map.osm.pbf"
        # Apart, since a child's peak memory is never less than its parent's size.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(_write_sorted, source, pbf).result()
        started = time.perf_counter()
        with self.folder.with_suffix(".log").open("w") as log:
            usages = [_run(command, log) for command in self._commands(pbf)]
        seconds = time.perf_counter() - started
        pbf.unlink()
        return Build(
            seconds,
            sum(usage.ru_utime + usage.ru_stime for usage in usages),
            max(usage.ru_maxrss for usage in usages) * 1024 / 1e6,
            disk_mb(self.folder),
        )


class Valhalla(Peer):
    name = "valhalla"

    def ask(self, start, end, alternatives=0, detail=True, **costing_options):
        request = {
            "locations": [{"lon": float(lon), "lat": float(lat)} for lon, lat in (start, end)],
            "costing": "auto",
            "costing_options": {"auto": costing_options},
            "alternates": alternatives,
            "directions_type": "instructions" if detail else "none",
        }
        try:
            return self.actor.route(json.dumps(request))
        except valhalla.ValhallaError:
            return None

    def _config(self):
        return valhalla.get_config(tile_extract="", tile_dir=self.folder)

    def _commands(self, pbf):
        config = self.folder.with_suffix(".config")
        config.write_text(json.dumps(self._config()))
        return [[_folder_of(valhalla) / "bin/valhalla_build_tiles", "-c", config, pbf]]

    def _open(self):
        self.actor = valhalla.Actor(self._config())

    def _read(self, answer):
        document = json.loads(answer)
        trips = [option["trip"] for option in (document, *document.get("alternates", ()))]
        return [
            PeerRoute(
                trip["summary"]["time"] / 60,
                trip["summary"]["length"],
                _decode_polyline6(trip["legs"][0]["shape"]),
            )
            for trip in trips
        ]


class Osrm(Peer):
    name = "osrm"

    def ask(self, start, end, alternatives=0, detail=True):
        parameters = osrm.RouteParameters(
            coordinates=[(float(lon), float(lat)) for lon, lat in (start, end)],
            steps=detail,
            number_of_alternatives=alternatives,
            geometries="polyline6",
            overview="full" if detail else "false",
            generate_hints=False,
        )
        try:
            return self.engine.Route(parameters)
        except RuntimeError:
            return None

    def _commands(self, pbf):
        home, base = _folder_of(osrm), self.folder / "map.osrm"
        return [
            [home / "bin/osrm-extract", "-t", "1", "-p", home / "share/profiles/car.lua", pbf],
            [home / "bin/osrm-partition", "-t", "1", base],
            [home / "bin/osrm-customize", "-t", "1", base],
        ]

    def _open(self):
        self.engine = osrm.OSRM(
            storage_config=str(self.folder / "map.osrm"), algorithm="MLD", use_shared_memory=False
        )

    def _read(self, answer):
        return [
            PeerRoute(
                route["duration"] / 60,
                route["distance"] / 1000,
                _decode_polyline6(route["geometry"]),
            )
            for route in answer["routes"]
        ]


def both_peers(source, cache=DEFAULT_CACHE):
    return Valhalla(source, cache), Osrm(source, cache)


def add_cache_option(parser):
    parser.add_argument(
        "--cache", type=Path, default=DEFAULT_CACHE, help="where the peers' data is kept"
    )


def disk_mb(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def _folder_of(package):
    return Path(package.__file__).parent


def _write_sorted(source, pbf):
    """Valhalla reads only sorted PBF."""
    reader = osmium.MergeInputReader()
    reader.add_file(str(source))
    with osmium.SimpleWriter(pbf) as writer:
        reader.apply(writer)


def _run(command, log):
    process = subprocess.Popen(command, stdout=log, stderr=log)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError(f"{command[0].name} failed: see {log.name}")
    return usage


def _decode_polyline6(text):
    steps, value, shift = [], 0, 0
    for code in text.encode():
        value |= (code - 63 & 31) << shift
        shift += 5
        if code - 63 < 32:
            steps.append(~(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    return np.column_stack([steps[1::2], steps[::2]]).cumsum(axis=0) / 1e6
