"""What a line of `byway session` may hold."""

import codecs
from typing import Any

import orjson

from engine.wants import Want
from maps.errors import BadRequest
from tui.wording.language import listed

MAX_LINE_BYTES = 1_000_000

# For each request: the keys that it must have and those that it may have, with their types.
REQUESTS: dict[str, tuple[dict[str, type], dict[str, type]]] = {
    "use": ({}, {"map": str, "driver": str, "context": str}),
    "plan": (
        {"from": str, "to": str},
        {
            "via": list,
            "routes": int,
            "weights": dict,
            "detail": bool,
            "depart": str,
            "avoid": list,
            "ban": list,
            "best_order": bool,
        },
    ),
    "tweak": ({"route": str, "want": str}, {}),
    "avoid": ({"place": str}, {"remove": bool}),
    "explain": ({"route": str, "against": str}, {}),
    "select": ({"route": str}, {"learn": bool}),
    "cancel": ({}, {}),
    "undo": ({}, {}),
    "profile": ({}, {}),
    "find": ({"text": str}, {"limit": int}),
}
_TYPE_NAMES = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def read_request(line: bytes) -> tuple[str, dict[str, Any]]:
    """What to do, and the other keys: all known, and of the right type or an optional null."""
    if len(line) > MAX_LINE_BYTES:
        raise BadRequest(f"A request can be at most {MAX_LINE_BYTES:,} bytes long.")
    try:
        fields = orjson.loads(line.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise BadRequest(f"A request is one line of JSON in UTF-8: {error}.") from None
    if not isinstance(fields, dict):
        raise BadRequest('A request is a JSON object, such as {"do": "profile"}.')
    action = fields.pop("do", None)
    if not isinstance(action, str) or action not in REQUESTS:
        raise BadRequest(f'"do" must be one of {listed(list(REQUESTS), "or")}.')
    _check(action, fields, *REQUESTS[action])
    return action, fields


def _check(
    what: str, fields: dict[str, Any], required: dict[str, type], optional: dict[str, type]
) -> None:
    for key, value in fields.items():
        kind = required.get(key) or optional.get(key)
        if kind is None:
            known = listed([*required, *optional]) or "no others"
            raise BadRequest(f'{what} has no key "{key[:40]}". It takes {known}.')
        if kind is int and type(value) is float and value.is_integer():
            value = fields[key] = int(value)  # JSON makes no difference between 2 and 2.0
        # Not isinstance, for which true is a whole number.
        if type(value) is not kind and (value is not None or key in required):
            raise BadRequest(f'In {what}, "{key}" must be {_TYPE_NAMES[kind]}.')
    for key in required:
        if key not in fields:
            raise BadRequest(f'{what} needs "{key}".')


def read_via(via: object) -> tuple[str, bool]:
    if isinstance(via, str):
        return via, True
    if not isinstance(via, dict):
        raise BadRequest('A via is a place, or {"place": P, "stop": false}.')
    _check("a via", via, {"place": str}, {"stop": bool})
    return via["place"], via.get("stop") is not False


def read_want(name: str) -> Want:
    if name not in tuple(Want):
        raise BadRequest(f'"want" must be one of {listed(tuple(Want), "or")}.')
    return Want(name)
