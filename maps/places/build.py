"""Build a map's place index."""

from collections import Counter
from pathlib import Path

from maps.osm.extract import Extract
from maps.places import kinds
from maps.places.gather.houses import gather_houses
from maps.places.gather.interpolation import estimates
from maps.places.gather.named import gather_named
from maps.places.gather.objects import gather_objects
from maps.places.gather.streets import Streets
from maps.places.gather.suffixes import label_entries, label_houses
from maps.places.gather.tags import describe
from maps.places.gather.towns import Towns
from maps.places.writer import write_index


def build_places(extract: Extract, file: Path) -> dict[str, int]:
    """Write the index, and count what it holds."""
    by_tag_set = [describe(extract.tags(number)) for number in range(len(extract.tag_sets))]
    objects = gather_objects(extract, by_tag_set)
    towns = Towns(objects)
    streets = Streets(extract, by_tag_set, towns).entries()
    houses, unmapped = gather_houses(objects, estimates(extract, by_tag_set), streets, towns)
    named = gather_named(objects, towns)
    entries = [*streets, *unmapped, *named, *towns.unmapped_areas()]
    label_entries(entries)
    label_houses(houses)
    write_index(file, entries, houses, {name for about in by_tag_set for name in about.regions})

    counts = Counter(house.kind for house in houses)
    return {
        "addresses": counts[kinds.ADDRESS],
        "estimated addresses": counts[kinds.ESTIMATE],
        "streets": len(streets),
        "named places": len(named),
    }
