"""Files too large for the machine, and files that unpack without end."""

import bz2
import gzip

import osmium
import pytest

from maps.errors import BadFile
from maps.geometry import Bounds
from maps.importer import import_map
from maps.osm import limits
from tests.drawn import in_osm, osm_elements

NODES, WAYS, _ = osm_elements("a.b.c.d.e.f.g.h", "ab bcdefgh")
WEST_END = Bounds(9.99, 50.99, 10.002, 51.01)


@pytest.fixture
def town(tmp_path):
    path = tmp_path / "town.osm"
    path.write_text(in_osm(NODES, WAYS), "utf-8")
    return path


def test_a_file_too_large_for_memory_is_refused_unread_and_a_box_gets_it_in(town, monkeypatch):
    town.write_text(in_osm(NODES, " " * 100_000, WAYS), "utf-8")
    monkeypatch.setattr(limits, "memory_bytes", lambda: 10_000)
    stages = []
    with pytest.raises(BadFile, match=r"more memory .*--bbox"):
        import_map([town], progress=lambda stage, _: stages.append(stage))
    assert "Reading roads" not in stages
    assert import_map([town], box=WEST_END).bounds.east < WEST_END.east


def test_a_box_that_holds_too_much_is_refused_while_reading(town, monkeypatch):
    monkeypatch.setattr(limits, "memory_bytes", lambda: 3000)
    with pytest.raises(BadFile, match="--bbox"):
        import_map([town], box=Bounds(9, 50, 11, 52))


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress])
def test_xml_that_unpacks_too_far_is_refused(town, monkeypatch, pack):
    monkeypatch.setattr(limits, "_ALWAYS_UNPACKED_BYTES", 100_000)
    town.write_bytes(pack(in_osm(NODES, " " * 500_000, WAYS).encode()))
    with pytest.raises(BadFile, match="more than 100 times its size"):
        import_map([town])


def test_pbf_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "_ALWAYS_UNPACKED_BYTES", 100_000)
    with osmium.SimpleWriter(tmp_path / "dense.osm.pbf") as writer:
        for number in range(1, 200):
            writer.add_way(osmium.osm.mutable.Way(id=number, nodes=range(2000)))
    with pytest.raises(BadFile, match="more than 100 times its size"):
        import_map([tmp_path / "dense.osm.pbf"])
