"""Build a map's place index."""

import sqlite3
from contextlib import closing
from pathlib import Path

from maps.geometry import wrapped
from maps.osm.extract import Extract
from maps.places.words import words_of


def build_places(extract: Extract, file: Path) -> dict[str, int]:
    objects = list(extract.tagged_nodes())
    for way, tag_set in enumerate(extract.way_tags.tolist()):
        nodes = extract.nodes_of(way)
        objects.append((nodes[len(nodes) // 2], extract.tags(tag_set)))
    rows = {}
    for node, tags in objects:
        lon, lat = extract.node_points[node].tolist()
        street, name = tags.get("addr:street", ""), tags.get("name", "")
        found = [(name, "street", name) if "highway" in tags else (name, "place", street)]
        if street and "addr:housenumber" in tags:
            found.append((f"{street} {tags['addr:housenumber']}", "address", street))
        for label, kind, road in found:
            if label and node >= 0:
                key = " ".join(sorted(words_of(label)))
                rows[key] = (key, label, lat, wrapped(lon), kind, "", road)
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("create table places (key primary key, label, lat, lon, kind, town, street)")
        db.executemany("insert into places values (?, ?, ?, ?, ?, ?, ?)", rows.values())
    return {"places": len(rows)}
