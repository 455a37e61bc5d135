"""The rooms and their answers, in an SQLite file that outlives a restart and that every copy shares."""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from platformdirs import user_state_path

from core import UserError
from core.language import tr

MOST_ROOMS, MOST_ANSWERS = 200, 500
HOURS_KEPT = 12
# No vowels, so that no code is a word.
LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ", 4
SCHEMA = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS rooms (code PRIMARY KEY, key, number, step, question, address, scene, expires);
CREATE TABLE IF NOT EXISTS answers (
    code REFERENCES rooms ON DELETE CASCADE, student, reply, PRIMARY KEY (code, student)
);
"""

_lock = Lock()


class Room(NamedTuple):
    code: str
    key: str  # Known only to the tab that asked.
    number: int  # Counts the room's questions.
    step: int  # 0 while answers are taken, and then each thing that the projector reveals.
    question: str
    address: str
    scene: bytes
    answered: int

    def is_hosted_by(self, key: str) -> bool:
        return secrets.compare_digest(key.encode(), self.key.encode())


@cache
def _connect(folder: Path) -> sqlite3.Connection:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    connection = sqlite3.connect(folder / "rooms.sqlite", check_same_thread=False, isolation_level=None)
    connection.executescript(SCHEMA)
    return connection


@contextmanager
def _database(writing: bool = False) -> Iterator[sqlite3.Connection]:
    folder = os.environ.get("LOGISTIC_PLAYGROUND_ROOMS") or user_state_path("logistic-playground")
    with _lock:
        try:
            connection = _connect(Path(folder))
        except OSError, sqlite3.Error:
            raise UserError(
                tr("The server cannot keep rooms. Set LOGISTIC_PLAYGROUND_ROOMS to a folder.")
            ) from None
        with connection:
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection


def _find(database: sqlite3.Connection, code: str) -> Room | None:
    row = database.execute(
        """SELECT code, key, number, step, question, address, scene,
        (SELECT count(*) FROM answers WHERE answers.code = rooms.code) FROM rooms
        WHERE code = ? AND expires > ?""",
        (code.upper(), time.time()),
    ).fetchone()
    return row and Room(*row)


def find(code: str) -> Room | None:
    with _database() as database:
        return _find(database, code)


def ask(question: str, scene: bytes, address: str, code: str = "", key: str = "") -> Room:
    """In the tab's last room if that is still open, so that the class need not join again."""
    with _database(writing=True) as database:
        database.execute("DELETE FROM rooms WHERE expires <= ?", (time.time(),))
        taken = {each for (each,) in database.execute("SELECT code FROM rooms")}
        if (last := _find(database, code)) and last.is_hosted_by(key):
            database.execute("DELETE FROM rooms WHERE code = ?", (last.code,))
            code, number = last.code, last.number + 1
        elif len(taken) >= MOST_ROOMS:
            raise UserError(
                tr("This server has {most} rooms open, which is its limit. Try again later.", most=MOST_ROOMS)
            )
        else:
            codes = iter(lambda: "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH)), None)
            code, key, number = next(each for each in codes if each not in taken), secrets.token_urlsafe(), 1
        room = Room(code, key, number, 0, question, address, scene, 0)
        expires = time.time() + 3600 * HOURS_KEPT
        database.execute("INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*room[:-1], expires))
        return room


def answer(room: Room, student: str, reply: str) -> None:
    """In place of this student's last."""
    with _database(writing=True) as database:
        now = _find(database, room.code)
        if not now or (now.number, now.step) != (room.number, 0):
            raise UserError(tr("The question had closed, so this answer was not counted."))
        database.execute("DELETE FROM answers WHERE code = ? AND student = ?", (room.code, student))
        (others,) = database.execute("SELECT count(*) FROM answers WHERE code = ?", (room.code,)).fetchone()
        if others >= MOST_ANSWERS:
            raise UserError(tr("This room has {most} answers, which is its limit.", most=MOST_ANSWERS))
        database.execute("INSERT INTO answers VALUES (?, ?, ?)", (room.code, student, reply))


def reply_of(room: Room, student: str) -> str | None:
    with _database() as database:
        query = "SELECT reply FROM answers WHERE code = ? AND student = ?"
        return next((reply for (reply,) in database.execute(query, (room.code, student))), None)


def replies(room: Room) -> dict[str, str]:
    with _database() as database:
        return dict(database.execute("SELECT student, reply FROM answers WHERE code = ?", (room.code,)))


def show(room: Room, step: int) -> None:
    with _database(writing=True) as database:
        database.execute(
            "UPDATE rooms SET step = ? WHERE code = ? AND number = ?", (step, room.code, room.number)
        )


def close(room: Room) -> None:
    with _database(writing=True) as database:
        database.execute("DELETE FROM rooms WHERE code = ?", (room.code,))
