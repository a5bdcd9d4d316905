"""The SQLite file behind the profile store: opening it, transactions, and what can go wrong.

It uses a rollback journal, not a write-ahead log, so that reading it creates no files.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from maps.errors import StorageError

if TYPE_CHECKING:
    from sqlite_utils import Database

OWNER_ONLY = 0o600
_PATIENCE_S = 60  # with other processes that are writing
_COARSEST_FILE_DATE_S = 2
_FAULTS = (sqlite3.Error, OSError, msgspec.DecodeError)


class ProfileDatabase:
    """One connection, for use from any thread."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.openings = 0  # rises whenever the file turns out to be another one
        self._lock = threading.RLock()
        self._db: Database | None = None
        self._inode: int | None = None
        self._writes = self._others = 0
        self._last_seen: tuple[int, int, int] | None = None
        self._checked = False
        self._is_set_up = False  # as the open transaction sees it; a failed first write leaves none

    def version(self) -> tuple[int, int, int]:
        """A value that changes whenever any process changes the store. It is quick to get."""
        with self._lock:
            try:
                if not self._is_untouched():
                    db = self._open()
                    self._others = db.conn.execute("PRAGMA data_version").fetchone()[0] if db else 0
            except _FAULTS as fault:
                self._last_seen = None
                raise self._explained(fault) from fault
            return self.openings, self._writes, self._others

    def _is_untouched(self) -> bool:
        """Since the last call, going by the file's date, which is far quicker than asking SQLite.

        A recent date proves nothing, as a second write may get the same one.
        """
        before, self._last_seen = self._last_seen, None
        if self._db is not None and not self._db.conn.in_transaction:
            with suppress(OSError):
                status = self.file.stat()
                if time.time() - status.st_ctime > _COARSEST_FILE_DATE_S:
                    self._last_seen = (self.openings, status.st_ino, status.st_ctime_ns)
        return before is not None and before == self._last_seen

    @contextmanager
    def reading(self) -> Iterator[Database | None]:
        """A steady view of the store; None if nothing has been stored yet."""
        with self._guarded():
            db = self._open()
            if db is None or db.conn.in_transaction:
                yield db if self._is_set_up else None
                return
            with db.atomic():
                self._is_set_up = self._has_tables(db)
                yield db if self._is_set_up else None

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """The store, locked against other writers. On leaving, all of it is on disk, or none."""
        from profiles.schema import migrations

        with self._guarded():
            db = self._open() or self._create()
            if db.conn.in_transaction:
                yield db
                self._writes += 1
                return
            db.execute("BEGIN IMMEDIATE")
            try:
                self._check_intact(db)
                if not self._has_tables(db):
                    migrations.apply(db)
                self._is_set_up = True
                yield db
                db.commit()
            finally:
                db.rollback()
                self._writes += 1

    def close(self) -> None:
        with self._lock:
            if self._db is not None:
                self._db.close()
            self._db, self._inode, self._checked = None, None, False
            self.openings += 1

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except _FAULTS as fault:
                raise self._explained(fault) from fault

    def _open(self) -> Database | None:
        if self._db is not None and self._db.conn.in_transaction:
            return self._db
        try:
            inode = self.file.stat().st_ino
        except FileNotFoundError:
            inode = None
        if inode != self._inode:
            self.close()
            if inode is not None:
                self._db, self._inode = self._connect(), inode
        return self._db

    def _connect(self) -> Database:
        from sqlite_utils import Database  # slow to load, and a new driver has no need of it

        connection = sqlite3.connect(
            f"{self.file.as_uri()}?mode=rw", uri=True, timeout=_PATIENCE_S, check_same_thread=False
        )
        # EXTRA also syncs the folder. What is deleted is overwritten: it shows where people live.
        for pragma in ("synchronous = EXTRA", "secure_delete = ON", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")
        return Database(connection, execute_plugins=False)

    def _create(self) -> Database:
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.close(os.open(self.file, os.O_CREAT | os.O_WRONLY, OWNER_ONLY))
        db = self._open()
        assert db is not None
        return db

    def _has_tables(self, db: Database) -> bool:
        """Whether the store is set up. One that this release does not know is refused."""
        from profiles.schema import FORMAT, migrations

        if not db.table_names():
            return False
        applied = len(migrations.applied(db))
        if max(applied, db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise StorageError(
                f"{self.file} was written by a newer Byway and has been left as it is. "
                "Upgrade Byway to use it."
            )
        if not applied:
            raise sqlite3.DatabaseError("it holds something other than profiles")
        return True

    def _check_intact(self, db: Database) -> None:
        if not self._checked:
            verdict = db.execute("PRAGMA quick_check(1)").fetchone()[0]
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            self._checked = True

    def _explained(self, fault: Exception) -> StorageError:
        # SQLITE_ERROR is what a missing table or column gives.
        passing = getattr(fault, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR
        if isinstance(fault, OSError) or (isinstance(fault, sqlite3.OperationalError) and passing):
            reason = getattr(fault, "strerror", fault)
            return StorageError(f"Cannot use {self.file}: {reason}. Nothing was changed.")
        return StorageError(
            f"{self.file} is damaged ({fault}) and has been left as it is. "
            "Put a copy in its place, or move it away to start afresh."
        )
