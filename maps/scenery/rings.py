"""Closed outlines of lakes and the sea, from ways that an extract may have cut short."""

from collections import defaultdict

import numpy as np

from maps.arrays import Floats

# A lake's outline is closed by a straight line only if that much of it is known.
_MAX_GAP_SHARE = 0.7


def signed_area(ring: Floats) -> float:
    """Positive when the ring runs clockwise on the screen, with its inside to the right."""
    x, y = (ring - ring[0]).T
    return float(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


def chained(parts: list[Floats], may_reverse: bool) -> list[Floats]:
    """The parts, joined wherever one ends at another's end."""
    variants = [(number, part) for number, part in enumerate(parts)]
    variants += [(number, part[::-1]) for number, part in variants if may_reverse]
    starting, ending = defaultdict(list), defaultdict(list)
    for number, part in variants:
        starting[part[0].tobytes()].append((number, part))
        ending[part[-1].tobytes()].append((number, part[::-1]))

    chains, used = [], set()
    for first, part in enumerate(parts):
        if first in used:
            continue
        used.add(first)
        chain = [part]
        for meeting in (starting, ending):
            while not is_closed(chain[0][0], chain[-1][-1]):
                free = [found for found in meeting[chain[-1][-1].tobytes()] if found[0] not in used]
                if not free:
                    break
                used.add(free[0][0])
                chain.append(free[0][1][1:])
            chain = [np.concatenate(chain)[::-1]]
        chains.append(chain[0])
    return chains


def is_closed(start: Floats, end: Floats) -> bool:
    return start.tobytes() == end.tobytes()


def lake_rings(chains: list[Floats]) -> list[Floats]:
    """Rings that run clockwise, with each gap bridged to the nearest loose end."""
    rings = [chain for chain in chains if is_closed(chain[0], chain[-1])]
    loose = [chain for chain in chains if not is_closed(chain[0], chain[-1])]
    while loose:
        ring = loose.pop()
        known = _length(ring)
        while loose:
            tips = np.array([[chain[0], chain[-1]] for chain in loose]).reshape(-1, 2)
            gaps = np.hypot(*(tips - ring[-1]).T)
            if gaps.min() > np.hypot(*(ring[0] - ring[-1])):
                break
            nearest, backwards = divmod(int(gaps.argmin()), 2)
            chain = loose.pop(nearest)
            known += _length(chain)
            ring = np.concatenate([ring, chain[::-1] if backwards else chain])
        ring = np.concatenate([ring, ring[:1]])
        if _length(ring) - known <= _MAX_GAP_SHARE * known:
            rings.append(ring)
    return [ring if signed_area(ring) > 0 else ring[::-1] for ring in rings]


def coast_outline(chains: list[Floats], box: Floats) -> list[Floats]:
    """Lines that together form closed loops, with water to their right as on the coast.

    A gap in the coast is bridged if that is shorter than leaving the box. Other loose ends run
    to the nearest side and along the box to its first corner, where they all meet.
    """
    loose = [chain for chain in chains if not is_closed(chain[0], chain[-1])]
    if not loose:
        return chains
    ends, starts = (np.array([chain[tip] for chain in loose]) for tip in (-1, 0))
    gaps = np.linalg.norm(ends[:, None] - starts, axis=2)
    ways_out = _gaps_to_sides(ends, box).min(1)[:, None] + _gaps_to_sides(starts, box).min(1)
    open_ends, open_starts = set(range(len(loose))), set(range(len(loose)))
    outline = list(chains)
    for end, start in np.argwhere(gaps < ways_out)[np.argsort(gaps[gaps < ways_out])].tolist():
        if end in open_ends and start in open_starts:
            open_ends.remove(end)
            open_starts.remove(start)
            outline.append(np.array([ends[end], starts[start]]))
    outline += [_to_corner(ends[end], box) for end in open_ends]
    return outline + [_to_corner(starts[start], box)[::-1] for start in open_starts]


def box_ring(box: Floats) -> Floats:
    """Clockwise from the top left corner."""
    (left, top), (right, bottom) = box
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]])


def _gaps_to_sides(points: Floats, box: Floats) -> Floats:
    """To the top, right, bottom and left."""
    return np.abs(points[..., [1, 0, 1, 0]] - box.ravel()[[1, 2, 3, 0]])


def _to_corner(point: Floats, box: Floats) -> Floats:
    side = int(_gaps_to_sides(point, box).argmin())
    corners = box_ring(box)[side + 1 :]
    on_side = (point[0], corners[0, 1]) if side % 2 == 0 else (corners[0, 0], point[1])
    return np.vstack([point, on_side, corners])


def _length(line: Floats) -> float:
    return float(np.hypot(*np.diff(line, axis=0).T).sum())
