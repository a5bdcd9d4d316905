import hashlib
import random
import shutil

import pytest

from maps.download import transfer
from maps.download.catalogue import catalogue
from maps.download.web import CHUNK_BYTES
from maps.errors import NetworkError, StorageError

DATA, NEWER = (random.Random(seed).randbytes(10 * CHUNK_BYTES + 7) for seed in (1, 2))
WRONG_SUM = b"0" * 32 + b"  malta.osm.pbf\n"


class Stop(Exception):
    pass


@pytest.fixture
def target(tmp_path):
    return tmp_path / "malta.osm.pbf"


@pytest.fixture
def fetch(services, target):
    def fetch(stop_after=None):
        def arrived(have, _size):
            if stop_after and have >= stop_after:
                raise Stop

        url = catalogue().resolve("Malta").url
        if not stop_after:
            return transfer.fetch(url, target, arrived)
        with pytest.raises(Stop):
            transfer.fetch(url, target, arrived)
        assert not target.exists()
        return services.requests.clear()

    return fetch


@pytest.mark.parametrize("dated", [True, False])
def test_a_file_arrives_checked_by_the_sum_of_its_final_address(services, fetch, target, dated):
    final = services.publish("malta", "Malta", DATA, dated)
    assert fetch() == hashlib.md5(DATA).hexdigest()
    assert (target.read_bytes(), list(target.parent.glob("malta*"))) == (DATA, [target])
    assert [request.path for request in services.asked_for(".md5")] == [f"{final}.md5"]
    assert transfer.size_of(catalogue().resolve("Malta").url) == len(DATA)
    assert all(request.headers["User-Agent"].startswith("Byway/") for request in services.requests)


def test_the_sum_of_the_latest_serves_where_a_mirror_has_none(services, fetch, target):
    del services.files[services.publish("malta", "Malta", DATA) + ".md5"]
    fetch()
    assert target.read_bytes() == DATA


def test_a_stopped_download_resumes_the_file_that_it_began(services, fetch, target):
    final = services.publish("malta", "Malta", DATA)
    fetch(stop_after=3 * CHUNK_BYTES)
    services.publish("malta", "Malta", NEWER)
    fetch()
    (request,) = services.asked_for(".pbf")
    assert (request.path, request.headers["Range"]) == (final, f"bytes={3 * CHUNK_BYTES}-")
    assert "If-Range" in request.headers
    assert target.read_bytes() == DATA


@pytest.mark.parametrize("change", ["no ranges", "rebuilt", 404, 416])
def test_a_download_that_cannot_resume_starts_over(services, fetch, target, change):
    final = services.publish("malta", "Malta", DATA, dated=change != "rebuilt")
    fetch(stop_after=CHUNK_BYTES)
    services.takes_ranges = change != "no ranges"
    if services.takes_ranges:
        services.files[final] = change
        services.publish("malta", "Malta", NEWER, dated=change != "rebuilt")
    fetch()
    assert target.read_bytes() == (NEWER if services.takes_ranges else DATA)


def test_a_line_that_keeps_breaking_is_tried_only_while_it_gets_further(services, fetch, target):
    services.publish("malta", "Malta", DATA)
    services.cuts = [CHUNK_BYTES, CHUNK_BYTES, 0, 0]
    with pytest.raises(NetworkError, match="131 kB has been kept"):
        fetch()
    assert services.cuts == [0]
    services.cuts = [CHUNK_BYTES]
    fetch()
    assert target.read_bytes() == DATA


def test_a_wrong_sum_is_asked_for_once_more_and_no_more(services, fetch, target):
    sum_path = services.publish("malta", "Malta", DATA) + ".md5"
    services.files[sum_path] = [WRONG_SUM] * 3 + [services.files[sum_path]]
    with pytest.raises(NetworkError, match="checksum"):
        fetch()
    assert (len(services.asked_for(".md5")), list(target.parent.glob("malta*"))) == (2, [])
    fetch()
    assert target.read_bytes() == DATA


def test_what_has_arrived_is_not_downloaded_again(services, fetch, target):
    sum_path = services.publish("malta", "Malta", DATA, dated=False) + ".md5"
    services.files[sum_path] = [b"<html>", services.files[sum_path]]
    with pytest.raises(NetworkError, match="cannot be verified"):
        fetch()
    assert not target.exists()
    fetch(), fetch()
    assert len(services.asked_for(".pbf")) == 1
    services.publish("malta", "Malta", NEWER)
    fetch()
    assert target.read_bytes() == NEWER


@pytest.mark.parametrize("status", [403, 429])
def test_byway_stops_when_it_is_turned_away(services, fetch, status):
    final = services.publish("malta", "Malta", DATA)
    fetch(stop_after=CHUNK_BYTES)
    services.files[final] = status
    with pytest.raises(NetworkError, match=f"{status}.*stopped"):
        fetch()
    assert len(services.requests) == 1


def test_a_file_too_large_for_the_disk_is_refused_at_once(services, fetch, target, monkeypatch):
    services.publish("malta", "Malta", DATA)
    usage = shutil.disk_usage(target.parent)._replace(free=5000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage)
    with pytest.raises(StorageError, match=r"needs 655 kB.*5 kB free"):
        fetch()
