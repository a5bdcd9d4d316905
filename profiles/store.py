"""Drivers and their choices, as rows of the profile store."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from maps.locations import profiles_file
from profiles.database import ProfileDatabase
from profiles.records import Entry, Model, Settings

_ENTRY = msgspec.json.Decoder(Entry)
_LAST = 2**62


class Store(ProfileDatabase):
    """Each method is a transaction, or joins the one that its caller has open."""

    def __init__(self, file: Path | None = None) -> None:
        super().__init__(file or profiles_file())

    def drivers(self) -> dict[str, int]:
        """Each driver's number of choices."""
        return dict(
            self._rows(
                "SELECT name, (SELECT count(*) FROM choices WHERE driver = name) "
                "FROM drivers ORDER BY name"
            )
        )

    def load(self, driver: str) -> tuple[Settings, Model, int] | None:
        """A driver's settings, model and number of choices."""
        with self.reading():
            for settings, model, choices in self._rows(
                "SELECT settings, model, (SELECT max(number) FROM choices WHERE driver = name) "
                "FROM drivers WHERE name = ?",
                driver,
            ):
                return (
                    msgspec.json.decode(settings, type=Settings),
                    msgspec.json.decode(model, type=Model),
                    choices or 0,
                )
        return None

    def save(self, driver: str, settings: Settings, model: Model) -> None:
        with self.writing() as db:
            db.execute(
                "INSERT INTO drivers VALUES (?, ?, ?) ON CONFLICT (name) "
                "DO UPDATE SET settings = excluded.settings, model = excluded.model",
                [driver, _json(settings), _json(model)],
            )

    def delete(self, driver: str) -> None:
        with self.writing() as db:
            db.table("drivers").delete_where("name = ?", [driver])

    def append(self, driver: str, history: Iterable[tuple[Entry, Model]]) -> None:
        """Add entries, each with the model that undoing it brings back."""
        with self.writing() as db:
            db.conn.executemany(
                "INSERT INTO choices (driver, number, context, source, entry, model_before) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (driver, e.number, e.decision.context, e.decision.source, _json(e), _json(m))
                    for e, m in history
                ),
            )

    def delete_from(self, driver: str, number: int) -> None:
        with self.writing() as db:
            db.table("choices").delete_where("driver = ? AND number >= ?", [driver, number])

    def entries(self, driver: str, first: int = 1, last: int = _LAST) -> list[Entry]:
        with self.reading():
            return [_ENTRY.decode(text) for text in self._between("entry", driver, first, last)]

    def models_before(self, driver: str, first: int = 1, last: int = _LAST) -> list[Model]:
        with self.reading():
            texts = self._between("model_before", driver, first, last)
            return [msgspec.json.decode(text, type=Model) for text in texts]

    def latest_ids(self, driver: str, context: str, limit: int, before: int | None) -> list[int]:
        """Of the choices in a named context (or in none) before a number; oldest first."""
        rows = self._rows(
            "SELECT id FROM choices WHERE driver = ? AND context = ? AND number < ? "
            "ORDER BY number DESC LIMIT ?",
            *(driver, context, before or _LAST, limit),
        )
        return [row[0] for row in reversed(rows)]

    def entries_by_id(self, ids: Sequence[int]) -> dict[int, Entry]:
        with self.reading():
            rows = self._rows(
                "SELECT id, entry FROM choices WHERE id IN (SELECT value FROM json_each(?))",
                _json(ids),
            )
            return {row_id: _ENTRY.decode(text) for row_id, text in rows}

    def entries_after(self, driver: str, last_id: int) -> dict[int, Entry]:
        """By id, all that have been stored since the one with that id."""
        with self.reading():
            sql = "SELECT id, entry FROM choices WHERE driver = ? AND id > ?"
            return {key: _ENTRY.decode(text) for key, text in self._rows(sql, driver, last_id)}

    def choices_by_context(self, driver: str) -> dict[str, int]:
        sql = "SELECT context, count(*) FROM choices WHERE driver = ? GROUP BY context"
        return dict(self._rows(sql, driver))

    def has_source(self, driver: str, source: str) -> bool:
        sql = "SELECT 1 FROM choices WHERE driver = ? AND source = ?"
        return bool(self._rows(sql, driver, source))

    def _between(self, column: str, driver: str, first: int, last: int) -> list[str]:
        sql = f"SELECT {column} FROM choices WHERE driver = ? AND number BETWEEN ? AND ?"
        return [row[0] for row in self._rows(f"{sql} ORDER BY number", driver, first, last)]

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        with self.reading() as db:
            return db.execute(sql, parameters).fetchall() if db else []


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
