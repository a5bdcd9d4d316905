"""The tables of the profile store. A released migration is never edited: add another."""

from sqlite_utils import Database, Migrations

FORMAT = 1  # the store's user_version; each migration raises it

migrations = Migrations("byway")


@migrations()
def create_drivers_and_choices(db: Database) -> None:
    # The JSON columns hold the types of profiles.records.
    db.execute("""
        CREATE TABLE drivers (
            name TEXT NOT NULL PRIMARY KEY,
            settings TEXT NOT NULL,
            model TEXT NOT NULL
        )
    """)
    # An id is never used twice, so a process may keep what it has read.
    db.execute("""
        CREATE TABLE choices (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            driver TEXT NOT NULL REFERENCES drivers (name) ON DELETE CASCADE,
            number INTEGER NOT NULL,
            context TEXT NOT NULL,
            source TEXT,
            entry TEXT NOT NULL,
            model_before TEXT NOT NULL,
            UNIQUE (driver, number),
            UNIQUE (driver, source)
        )
    """)
    db.table("choices").create_index(["driver", "context", "number"])
    db.execute("PRAGMA user_version = 1")
