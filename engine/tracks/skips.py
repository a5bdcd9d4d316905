"""Why a stretch of a track teaches nothing."""

from enum import StrEnum, auto


class Skip(StrEnum):
    ALREADY_COUNTED = auto()
    NOT_BY_CAR = auto()
    TOO_SHORT = auto()
    TOO_LONG = auto()
    TOO_SPARSE = auto()
    OFF_MAP = auto()
    NO_MATCH = auto()
    ERRAND = auto()
    DETOUR = auto()
    NO_ROUTE = auto()


class Skipped(Exception):
    def __init__(self, code: Skip, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason
