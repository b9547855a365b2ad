"""The campaign file. This is the only module that imports `eventsourcing`."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from eventsourcing.application import Application
from eventsourcing.persistence import (
    EventStore,
    IntegrityError,
    Mapper,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteFactory
from eventsourcing.utils import Environment, EnvType

from darksign.replay import files, snapshots
from darksign.replay.codec import FORMAT, Codec, codec_for, founding_of, unseal
from darksign.replay.entry import FIRST_ENTRY, Entry, Sealed
from darksign.replay.errors import Damaged, StorageTrouble, WriteConflict
from darksign.replay.snapshots import Snapshot

STREAM = "campaign"
ENTRY_TOPIC = "entry"
SNAPSHOT_TOPIC = "snapshot"
PAGE = 500
"""Rows to a read. Short transactions never keep a writer waiting."""
LOCK_TIMEOUT_SECONDS = 30


class Pool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # This skips the library's switch to WAL, in which a copy of the one file is not whole.
        self.is_journal_mode_wal = True
        connection = super()._create_connection()
        connection.cursor().execute("PRAGMA trusted_schema = OFF")
        connection.cursor().execute("PRAGMA synchronous = EXTRA")
        return connection


class EntryMapper(Mapper[str]):
    """Accepts one fixed topic, where the stock mapper imports whatever module a row names."""

    codec: Codec

    def __init__(self) -> None:
        """It needs none of the stock mapper's transcoder, compressor or cipher."""

    def to_stored_event(self, sealed: Any) -> StoredEvent:
        return StoredEvent(STREAM, sealed.entry.number, ENTRY_TOPIC, sealed.row)

    def to_domain_event(self, stored: StoredEvent) -> Any:
        if stored.topic != ENTRY_TOPIC:
            raise Damaged(stored.originator_version, "is not an entry")
        return unseal(stored.originator_version, stored.state, self.codec.entries)


class SnapshotMapper(EntryMapper):
    @property
    def stream(self) -> str:
        sheet: type = self.codec.system.sheet
        return snapshots.shape_of(sheet)

    def to_stored_event(self, snapshot: Any) -> StoredEvent:
        version = snapshot.campaign.version
        return StoredEvent(self.stream, version, SNAPSHOT_TOPIC, snapshots.pack(snapshot))

    def to_domain_event(self, stored: StoredEvent) -> Any:
        version, sheet = stored.originator_version, self.codec.system.sheet
        is_snapshot = stored.topic == SNAPSHOT_TOPIC
        return version, snapshots.unpack(stored.state, version, sheet) if is_snapshot else None


class CampaignApplication(Application[str]):
    mapper: EntryMapper

    def __init__(self, path: Path, create_tables: bool) -> None:
        super().__init__(
            {
                # Without mode=rw the library would create a missing file.
                "SQLITE_DBNAME": f"{path.absolute().as_uri()}?mode=rw",
                "CREATE_TABLE": "y" if create_tables else "n",
                "ORIGINATOR_ID_TYPE": "text",
                "IS_SNAPSHOTTING_ENABLED": "y",
            }
        )

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """The stock one reads os.environ, where a stray variable can move storage to memory."""
        return Environment(name, env)

    def construct_factory(self, env: Environment) -> Any:
        factory = SQLiteFactory(env)
        factory.datastore.pool = Pool(
            db_name=env["SQLITE_DBNAME"], lock_timeout=LOCK_TIMEOUT_SECONDS
        )
        self.datastore = factory.datastore
        return factory

    def construct_mapper(self) -> EntryMapper:
        return EntryMapper()

    def construct_snapshot_store(self) -> EventStore[str]:
        self.snapshot_mapper = SnapshotMapper()
        recorder = self.factory.aggregate_recorder(purpose="snapshots")
        self.snapshot_store = EventStore(self.snapshot_mapper, recorder)
        return self.snapshot_store

    def save_entries(self, entries: Sequence[Any]) -> None:
        self.events.put(entries)

    def query(self, statement: str) -> list[Any]:
        with self.datastore.transaction(commit=True) as cursor:
            cursor.execute(statement)
            return [tuple(row) for row in cursor.fetchall()]


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        files.require_file(path)
        with self._plain_errors():
            self._app = CampaignApplication(path, create_tables=False)
        try:
            with self._plain_errors():
                files.require_campaign(path, self._app.query)
            self.founding = founding_of(self._first_row())
        except BaseException:
            self.close()
            raise
        self.codec = codec_for(self.founding.rules)
        self._use(self._app)

    @classmethod
    def begin(cls, empty_file: Path, first: Sealed) -> Self:
        try:
            with CampaignApplication(empty_file, create_tables=True) as app:
                app.query(f"PRAGMA application_id = {files.APPLICATION_ID}")
                app.query(f"PRAGMA user_version = {FORMAT}")
                app.save_entries([first])
        except (PersistenceError, sqlite3.Error) as error:
            raise files.explain(empty_file, error) from error
        return cls(empty_file)

    def close(self) -> None:
        self._app.close()

    def head(self) -> int:
        with self._plain_errors():
            last = self._app.recorder.select_events(STREAM, desc=True, limit=1)
        if not isinstance(last[0].originator_version, int):
            raise files.corrupt(self.path)
        return last[0].originator_version

    def page(self, first: int, last: int) -> Iterator[Entry]:
        """Entries `first` to `last`, each checked, and checked against the one before."""
        with self._plain_errors():
            entries: Iterator[Any] = self._app.events.get(STREAM, gt=first - 1, lte=last)
        number, checksum = first, None
        for entry in entries:
            if entry.number != number:
                break
            if checksum and entry.previous != checksum:
                raise Damaged(number, "does not follow from the entry before it")
            yield entry
            number, checksum = number + 1, entry.checksum
        if number <= last:
            raise Damaged(number, "is missing")

    def rows(self, first: int, last: int) -> list[bytes]:
        """The stored bytes, unchecked."""
        with self._plain_errors():
            rows = self._app.recorder.select_events(STREAM, gt=first - 1, lte=last)
        return [row.state for row in rows]

    def append(self, entries: Sequence[Sealed]) -> None:
        """All or nothing. The library's version check is the only lock."""
        with self._writing():
            try:
                self._app.save_entries(entries)
            except IntegrityError:
                raise WriteConflict from None

    def snapshots_back_from(self, version: int | None) -> Iterator[tuple[int, Snapshot | None]]:
        """Newest first, with None for one that does not check."""
        stream = self._app.snapshot_mapper.stream
        while True:
            with self._plain_errors():
                found: list[Any] = list(
                    self._app.snapshot_store.get(stream, lte=version, desc=True, limit=1)
                )
            if not found or not isinstance(found[0][0], int):
                return
            yield found[0]
            version = found[0][0] - 1

    def snapshots_between(self, first: int, last: int) -> dict[int, Snapshot | None]:
        stream = self._app.snapshot_mapper.stream
        with self._plain_errors():
            found: Iterator[Any] = self._app.snapshot_store.get(stream, gt=first - 1, lte=last)
            return dict(found)

    def add_snapshots(self, taken: Sequence[Any]) -> None:
        with self._writing():
            self._app.snapshot_store.put(taken)

    def check_structure(self) -> None:
        """SQLite's own check, which covers what no checksum does: indexes and free space."""
        with self._plain_errors():
            if self._app.query("PRAGMA integrity_check(1)") != [("ok",)]:
                raise files.corrupt(self.path)

    def _first_row(self) -> bytes:
        rows = self.rows(FIRST_ENTRY, FIRST_ENTRY)
        if not rows:
            raise Damaged(FIRST_ENTRY, "is missing")
        return rows[0]

    def _use(self, app: CampaignApplication) -> None:
        app.mapper.codec = app.snapshot_mapper.codec = self.codec
        self._app = app

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (PersistenceError, sqlite3.Error, IndexError, UnicodeError) as error:
            raise files.explain(self.path, error) from error

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._plain_errors():
                yield
        except WriteConflict:
            raise
        except StorageTrouble:
            # A failed COMMIT leaves the pooled connection in its transaction, locking others out.
            self._app.close()
            self._use(CampaignApplication(self.path, create_tables=False))
            raise
