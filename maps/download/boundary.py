"""A town's outline, from Nominatim by way of osmnx."""

from dataclasses import dataclass
from types import ModuleType

from maps import locations
from maps.builds import sole_writer
from maps.download import web
from maps.errors import BadRequest, MissingExtra, NetworkError, NotFound
from maps.progress import Progress, silently
from maps.text import printable

MAX_KM2 = 2500  # Overpass is a shared service, for towns only

_MAX_TYPED = 200
# The best road between two addresses may leave the town.
_MARGIN_M, _COARSENESS_M = 500, 100


@dataclass(frozen=True)
class Town:
    id: str  # of its boundary in OpenStreetMap, such as R1544955
    label: str
    km2: float
    outline: list[tuple[float, float]]  # lon, lat


def find_town(text: str, by_id: bool = False, progress: Progress = silently) -> Town:
    if not 0 < len(text.strip()) <= _MAX_TYPED:
        raise BadRequest(f"A town's name must be 1 to {_MAX_TYPED} characters long.")
    osmnx = _configured_osmnx()
    # osmnx waits a second before each request. The lock makes that hold between processes.
    with (
        sole_writer(osmnx.settings.cache_folder, progress),
        web.explaining(osmnx.settings.nominatim_url),
    ):
        try:
            found = osmnx.geocode_to_gdf(printable(text), by_osmid=by_id)
        except (ValueError, TypeError, KeyError) as error:
            if isinstance(error, OSError):
                raise
            if isinstance(error, TypeError) or "0 results" in str(error):
                raise NotFound(
                    f"Nominatim knows no boundary for {text.strip()!r}. "
                    "Add its country, or try the district around it."
                ) from error
            raise NetworkError("Nominatim's answer was not a list of places.") from error
    row, project = found.iloc[0], osmnx.projection.project_geometry
    hull, crs = project(row.geometry.convex_hull)
    label, km2 = printable(row["display_name"]), hull.area / 1e6
    if not km2 <= MAX_KM2:
        raise BadRequest(
            f"{label} spans more than the {MAX_KM2:,} km² that --place takes. "
            "Download its region instead, with --bbox to keep a part."
        )
    outline, _ = project(hull.buffer(_MARGIN_M).simplify(_COARSENESS_M), crs=crs, to_latlong=True)
    town_id = f"{row['osm_type'][0].upper()}{row['osm_id']}"
    return Town(town_id, label, km2, list(outline.exterior.coords))


def _configured_osmnx() -> ModuleType:
    try:
        import osmnx
    except ImportError as error:
        raise MissingExtra(
            "A town by name needs Byway's `place` extra: install Byway again as `.[place]`. "
            "A region needs nothing more."
        ) from error
    settings = osmnx.settings
    settings.nominatim_url = web.address("nominatim")
    settings.http_user_agent = settings.http_referer = web.USER_AGENT
    settings.cache_folder = locations.downloads_folder() / "nominatim"
    settings.requests_timeout = web.PATIENCE_S
    # Left alone, osmnx answers 429 and 504 by trying again without end.
    settings.requests_kwargs = {"hooks": {"response": web.check_status}}
    module: ModuleType = osmnx
    return module
