"""A local stand-in for Geofabrik, Nominatim and Overpass, written from their documentation."""

import hashlib
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

INDEX, SEARCH, LOOKUP = "/index-v1-nogeom.json", "/nominatim/search", "/nominatim/lookup"
OVERPASS = "/overpass/interpreter"


class Request(NamedTuple):
    method: str
    path: str
    headers: dict[str, str]
    fields: dict[str, str]  # of the query and the form


class Services:
    def __init__(self):
        self.requests = []
        self.files = {}  # by path: bytes, a status, or a list of those to give in turn
        self.redirects = {}
        self.cuts = []  # each of the next map downloads breaks off after this many bytes
        self.takes_ranges = True
        self._regions = {}
        self._day = 270100
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.services = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = {
            "BYWAY_GEOFABRIK_URL": self.url + INDEX,
            "BYWAY_NOMINATIM_URL": f"{self.url}/nominatim",
            "BYWAY_OVERPASS_URL": self.url + OVERPASS,
            "no_proxy": "127.0.0.1",
        }
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self.publish("europe", "Europe")

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def publish(self, region_id, name, data=b"", dated=True, **properties):
        """Add a region, or a newer file for one. Returns the path that holds the data."""
        stem = f"/files/{hashlib.sha1(region_id.encode()).hexdigest()[:8]}"
        self._day += 1
        latest = f"{stem}-latest.osm.pbf"
        final = f"{stem}-{self._day}.osm.pbf" if dated else latest
        self.redirects[latest] = final if dated else None
        self.files[final] = data
        for path in (latest, final):
            self.files[f"{path}.md5"] = f"{hashlib.md5(data).hexdigest()}  {path[7:]}\n".encode()
        urls = {"pbf": self.url + latest}
        self._regions[region_id] = {"id": region_id, "name": name, "urls": urls, **properties}
        features = [{"type": "Feature", "properties": each} for each in self._regions.values()]
        self.files[INDEX] = json.dumps({"type": "FeatureCollection", "features": features}).encode()
        return final

    def publish_town(self, label, box, data):
        west, south, east, north = box
        ring = [[west, south], [east, south], [east, north], [west, north], [west, south]]
        town = {
            "osm_type": "relation", "osm_id": 77, "display_name": label, "importance": 0.5,
            "lat": str(south), "lon": str(west),
            "boundingbox": [str(side) for side in (south, north, west, east)],
            "geojson": {"type": "Polygon", "coordinates": [ring]},
        }  # fmt: skip
        self.files[SEARCH] = self.files[LOOKUP] = json.dumps([town]).encode()
        self.files[OVERPASS] = data

    def asked_for(self, ending):
        return [r for r in self.requests if r.path.endswith(ending) and r.method != "HEAD"]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        services, address = self.server.services, urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        fields = {key: value for key, (value,) in parse_qs(address.query or form).items()}
        services.requests.append(Request(self.command, address.path, dict(self.headers), fields))
        if target := services.redirects.get(address.path):
            return self._answer(302, Location=target)
        body = services.files.get(address.path, 404)
        if isinstance(body, list):
            body = body.pop(0) if len(body) > 1 and self.command != "HEAD" else body[0]
        if isinstance(body, int):
            return self._answer(body)
        tag = f'"{hashlib.sha1(body).hexdigest()}"'
        wanted = self.headers.get("Range") if services.takes_ranges else None
        if not wanted or self.headers.get("If-Range", tag) != tag:
            return self._answer(200, body, ETag=tag)
        start = int(wanted.removeprefix("bytes=").removesuffix("-"))
        if start >= len(body):
            return self._answer(416)
        span = f"bytes {start}-{len(body) - 1}/{len(body)}"
        return self._answer(206, body[start:], ETag=tag, **{"Content-Range": span})

    do_HEAD = do_POST = do_GET

    def _answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        cuts = self.server.services.cuts
        if self.command != "HEAD":
            is_cut = cuts and body and self.path.endswith(".pbf")
            self.wfile.write(body[: cuts.pop(0)] if is_cut else body)

    def handle(self):
        with suppress(ConnectionError):  # a client that was stopped
            super().handle()

    def log_message(self, *_arguments):
        pass
