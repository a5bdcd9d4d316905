"""The layout of a place index file."""

import numpy as np

from maps.arrays import Floats
from maps.geometry import UNITS_PER_DEGREE

FORMAT = 1
# An extra word in `name_words` for the names of streets.
STREET_MARK = "§"

# Coordinates are in UNITS_PER_DEGREE, and run on past ±180 as the map's do.
TABLES = """
create table facts (key text primary key, value) without rowid;

-- Each distinct spelling, as folded words. Short and well-known ones have the lowest ids.
create table names (id integer primary key, words text);
create virtual table name_words using fts5(
    readings, content='', detail=none, columnsize=0, tokenize=ascii, prefix='1 2 3'
);
create table name_keys (key text, name integer, primary key (key, name)) without rowid;
-- Every form that a slip may be corrected to, and the word that each stands for; space-separated.
create table vocabulary (length integer primary key, forms text, words text);

create table called (
    name integer, place integer, is_alias integer, primary key (name, place)
) without rowid;
create table localities (id integer primary key, town text, district text, postcode text);
-- The parts of a street in several towns share `whole`, the id of its main part.
create table places (
    id integer primary key, whole integer, name text, label text collate nocase, kind text,
    standing integer, street text, locality integer, lat integer, lon integer
);
create table junctions (street integer primary key, junctions blob);
-- A house has a row for its number as mapped, and one (`is_listed`) for each that this covers.
create table houses (
    street integer, base integer, serial integer, key text, is_listed integer, is_estimate integer,
    number text, suffix text, locality integer, lat integer, lon integer,
    primary key (street, base, serial)
) without rowid;

-- What may be added to a query: towns and postcodes, and regions, which have no point.
create table areas (key text, name text, lat integer, lon integer);
-- Where the listed places are, for naming the town at a point.
create table town_points (
    lat integer, lon integer, town text, primary key (lat, lon)
) without rowid;
"""

INDEXES = """
create index places_by_label on places (label);
create index places_by_whole on places (whole);
create index areas_by_key on areas (key);
insert into name_words (name_words) values ('optimize');
"""

# Two streets cross where they have the same id. The point is [lon, lat].
JUNCTION = np.dtype([("id", "<i4"), ("point", "<i4", 2)])


def junction_points(blob: bytes) -> Floats:
    points: Floats = np.frombuffer(blob, JUNCTION)["point"] / UNITS_PER_DEGREE
    return points
