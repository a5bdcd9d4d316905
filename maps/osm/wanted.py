"""Which objects a map keeps: roads, addresses, named places and water."""

import re

# Matched against encoded tags, `Tkey=value,key=value`, before anything is decoded.
_KEY = rb"(?:^T|,)"
_PLACE = rb"addr:|(?:\w+_)?name[=:]"
_WATER = rb"natural=(?:water|coastline|bay)|waterway=|landuse=(?:reservoir|basin)"

NODE = re.compile(_KEY + rb"(?:" + _PLACE + rb"|place=)")
WAY = re.compile(_KEY + rb"(?:highway=|route=(?:ferry|shuttle_train)|%b|%b)" % (_PLACE, _WATER))

_RESTRICTION_OR_STREET = re.compile(_KEY + rb"type=(?:restriction|associatedStreet)")
_MULTIPOLYGON = re.compile(_KEY + rb"type=multipolygon")
_AREA = re.compile(_KEY + rb"(?:%b|%b)" % (_PLACE, _WATER))
_DRIVING_SIDE = re.compile(_KEY + rb"driving_side=")


def relation_with_members(tags: bytes) -> bool:
    if _MULTIPOLYGON.search(tags):
        return bool(_AREA.search(tags))
    return bool(_RESTRICTION_OR_STREET.search(tags))


def relation_for_its_tags(tags: bytes) -> bool:
    return bool(_DRIVING_SIDE.search(tags))
