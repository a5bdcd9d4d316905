"""How often the first result is the house, and whether labels lead back to their places.

uv run python -m tests.bench.places_accuracy aachen.osm.pbf seattle.osm.gz
"""

import argparse
import random
import re
import string
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from anyascii import anyascii

from maps.errors import BywayError
from maps.geometry import Bounds, distances_m
from maps.osm.reader import read_extract
from maps.places.build import build_places
from maps.places.index import PlaceIndex

AT_THE_HOUSE_M = 30
# Kept apart from the index's own table, so that the check does not lean on it.
SHORT = {
    "Street": "St", "Avenue": "Ave", "Place": "Pl", "Boulevard": "Blvd", "Drive": "Dr",
    "Court": "Ct", "Road": "Rd", "Lane": "Ln", "North": "N", "South": "S", "East": "E", "West": "W",
    "Northeast": "NE", "Northwest": "NW", "Straße": "Str.", "Platz": "Pl.", "Sankt": "St.",
    "улица": "ул.",
}  # fmt: skip


def abbreviated(street):
    street = re.sub(r"\w+", lambda word: SHORT.get(word[0], word[0]), street)
    return re.sub(r"\Bplatz\b", "pl.", re.sub(r"\Bstraße\b", "str.", street))


def slipped(street, rng):
    """One letter dropped, added, changed or swapped, in a word of five letters or more."""
    words = list(re.finditer(r"\b[^\W\d]{5,}\b", street))
    if not words:
        return street
    word = rng.choice(words)
    at, letter = rng.randrange(word.start(), word.end() - 1), rng.choice(string.ascii_lowercase)
    here, then = street[at : at + 2]
    slip = rng.choice([then, letter + here + then, letter + then, then + here])
    return street[:at] + slip + street[at + 2 :]


def typings(street, number, town, rng):
    two_letters = street.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}))
    return {
        "number last": f"{street} {number}",
        "number first": f"{number} {street}",
        "with town": f"{street} {number}, {town}",
        "abbreviated": f"{abbreviated(street)} {number}",
        "no accents": f"{number} {anyascii(street).lower()}",
        "ae, oe, ue": f"{two_letters} {number}",
        "one slip": f"{slipped(street, rng)} {number}",
        "short, with a slip": f"{number} {slipped(abbreviated(street), rng)} {town}".lower(),
    }


def mapped_addresses(extract):
    """Every point at which each (street, number) is mapped, and the town that it gives."""
    objects = [([node], tags) for node, tags in extract.tagged_nodes()]
    objects += [
        (extract.nodes_of(w), extract.tags(tags)) for w, tags in enumerate(extract.way_tags)
    ]
    points, towns = defaultdict(list), {}
    for nodes, tags in objects:
        address = (tags.get("addr:street"), tags.get("addr:housenumber"))
        if all(address) and min(nodes) >= 0:
            points[address].append(extract.node_points[np.unique(nodes)].mean(axis=0))
            towns[address] = tags.get("addr:city", "")
    return points, towns


def leads_back(index, place):
    try:
        again = index.resolve(place.label)
    except BywayError:
        return False
    return (again.lat, again.lon) == (place.lat, place.lon)


def measure(index, extract, samples, show_misses):
    rng = random.Random(1)
    points, towns = mapped_addresses(extract)
    right, offered = defaultdict(list), set()
    for address in rng.sample(sorted(points), min(samples, len(points))):
        for way, text in typings(*address, towns[address], rng).items():
            found = index.find(text)
            offered.update(found)
            is_right = bool(found) and found[0].kind == "address"
            if is_right:
                gaps = distances_m(
                    np.array(points[address]), np.array([found[0].lon, found[0].lat])
                )
                is_right = gaps.min() <= AT_THE_HOUSE_M
            right[way].append(is_right)
            if show_misses and not is_right:
                print(f"    {text!r} gave {[place.label for place in found[:1]]}")
    for way, results in right.items():
        print(f"  {way:20} {np.mean(results):7.1%} of {len(results)}")
    lost = [place.label for place in offered if not leads_back(index, place)]
    print(
        f"  {len(offered) - len(lost)} of {len(offered)} labels lead back", *lost[:10], sep="\n    "
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--samples", type=int, default=1000)
    parser.add_argument("--misses", action="store_true", help="print each wrong first result")
    arguments = parser.parse_args()
    for path in arguments.maps:
        extract = read_extract([path])
        bounds = Bounds(*extract.node_points.min(axis=0), *extract.node_points.max(axis=0))
        with tempfile.TemporaryDirectory() as folder:
            print(path.name, build_places(extract, Path(folder, "places")))
            index = PlaceIndex(Path(folder, "places"), bounds)
            measure(index, extract, arguments.samples, arguments.misses)


if __name__ == "__main__":
    main()
