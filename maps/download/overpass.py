"""A town's map data, from Overpass.

osmnx's own queries leave out turn restrictions and addresses, so Byway writes its own.
"""

from pathlib import Path

from maps.download import web
from maps.download.boundary import Town
from maps.download.transfer import Arrived
from maps.errors import NetworkError
from maps.files import replacing
from maps.text import file_size

_QUERY_S = 180
_MAX_BYTES = 1_000_000_000  # a day's fair use of the public server
# What maps.osm.wanted keeps, besides roads.
_WANTED = (
    'way[route~"^(ferry|shuttle_train)$"]',
    'nw["addr:housenumber"]',
    'nw["addr:housename"]',
    'way["addr:interpolation"]',
    "nw[name]",
    'way[natural~"^(water|coastline|bay)$"]',
    "way[waterway]",
    'way[landuse~"^(reservoir|basin)$"]',
    'rel[type=multipolygon]["addr:housenumber"]',
    "rel[type=multipolygon][name]",
    "rel[type=multipolygon][natural=water]",
)


def fetch_town(town: Town, target: Path, arrived: Arrived) -> None:
    form, size = {"data": _query(town)}, 0
    arrived(size, None)
    with (
        web.asking(
            web.address("overpass"), "POST", form=form, patience_s=_QUERY_S + 30
        ) as response,
        replacing(target) as stream,
    ):
        for chunk in response.iter_content(web.CHUNK_BYTES):
            size += stream.write(chunk)
            if size > _MAX_BYTES:
                raise NetworkError(
                    f"The town is over {file_size(_MAX_BYTES)}. Download its region."
                )
            arrived(size, None)


def _query(town: Town) -> str:
    corners = " ".join(f"{lat:.6f} {lon:.6f}" for lon, lat in town.outline)
    inside = f'(poly:"{corners}")'
    return (
        f"[out:xml][timeout:{_QUERY_S}];"
        f"way[highway]{inside}->.roads;"
        '(.roads;rel(bw.roads)[type~"^(restriction|associatedStreet)"];'
        f"{''.join(f'{wanted}{inside};' for wanted in _WANTED)});"
        "(._;>;);out;"
    )
