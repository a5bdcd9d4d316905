"""Road names as printed maps shorten them."""

import re

_SHORT = {
    "Street": "St", "Avenue": "Ave", "Road": "Rd", "Boulevard": "Blvd", "Drive": "Dr",
    "Lane": "Ln", "Place": "Pl", "Highway": "Hwy", "Parkway": "Pkwy", "Expressway": "Expy",
    "Avenida": "Av.", "улица": "ул.", "проспект": "пр.", "переулок": "пер.",
}  # fmt: skip
_COMPASS = {
    "North": "N", "South": "S", "East": "E", "West": "W",
    "Northeast": "NE", "Northwest": "NW", "Southeast": "SE", "Southwest": "SW",
}  # fmt: skip
_STREET_SUFFIX = re.compile(r"(?<=[sS])tra(?:ß|ss)e$")


def shortened(name: str) -> str:
    words = name.split()
    if len(words) > 2:  # in "North Street", the compass point is the name
        for end in (0, -1):
            words[end] = _COMPASS.get(words[end], words[end])
    if len(words) > 1:
        words = [_SHORT.get(word, word) for word in words]
    return _STREET_SUFFIX.sub("tr.", " ".join(words))
