"""A map, described for people and for scripts."""

from collections.abc import Mapping
from typing import Any

from maps.credit import ATTRIBUTION
from maps.manifest import MapInfo
from tui import config
from tui.cli.output import aligned


def map_document(info: MapInfo) -> dict[str, Any]:
    return {
        "name": info.name,
        "default": info.name == config.default_map(),
        "sample": info.sample,
        "bbox": list(info.bounds),
        "country": info.country,
        "driving_side": _driving_side(info),
        "time_zone": info.time_zone,
        "sources": info.sources,
        "regions": list(info.origin.regions),
        "imported": info.imported,
        "kept": info.report.kept,
        "skipped": info.report.skipped,
        "warnings": info.warnings,
        "attribution": ATTRIBUTION,
    }


def map_lines(info: MapInfo) -> list[str]:
    facts = [
        ("Source", f"{', '.join(info.sources)} ({provenance(info)})"),
        ("Area", f"{','.join(f'{side:.4f}' for side in info.bounds)} (W,S,E,N)"),
        ("Country", f"{info.country or 'unknown'}; traffic keeps {_driving_side(info)}"),
        ("Time zone", info.time_zone),
        ("Map data", ATTRIBUTION),
    ]
    return [
        *aligned(("", *fact) for fact in facts),
        *_counts("Kept", info.report.kept),
        *_counts("Skipped", info.report.skipped),
    ]


def provenance(info: MapInfo) -> str:
    if info.sample:
        return "built-in sample"
    how = "downloaded" if info.origin.regions or info.origin.town else "imported"
    return f"{how} {info.imported[:10]}"


def _driving_side(info: MapInfo) -> str:
    return "left" if info.drives_on_left else "right"


def _counts(title: str, counts: Mapping[str, int]) -> list[str]:
    rows = [("", f"{count:,}", what) for what, count in counts.items() if count]
    return ["", title, *aligned(rows, right=[1])] if rows else []
