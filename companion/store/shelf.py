"""The shelf in the store: the list of games as it was installed, and the remarks on them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from sqlite3 import Connection
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from companion.errors import TablesideError
from companion.games import GAMES, box_keys
from companion.remarks import Remark, Remarks
from companion.store import files, suggesting
from companion.store.changes import Edit, Fact
from companion.store.database import Database
from companion.store.memory import recall_all
from companion.store.suggesting import Wishes
from companion.store.titles import Played, untitled
from companion.title import Title, sort_key
from companion.words import _

if TYPE_CHECKING:
    from companion.store.shelf_words import Words

REMARK = "shelf.remark."  # before a remark's topic, among the facts

_decode = msgspec.json.Decoder(Title).decode


class _Known(Struct):
    """What has been read of one version of the store."""

    version: Hashable
    remarks: Remarks
    edited: dict[int, Title] | None = None  # the games that staff have changed, by number


class Shelf:
    """The shelf's games, with staff's edits. Only `listed` and `everything` leave those out."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: _Known | None = None

    def install(self, titles: Sequence[Title]) -> None:
        """Replace the list, or raise `TablesideError` and leave it as it was. Remarks stay."""
        self._known = None
        if fault := self._database.write_now(Edit(lambda db: write(db, titles))):
            problem = _("The shelf was not changed: {cause}.")
            raise TablesideError(problem.format(cause=files.cause_of(fault)))

    @property
    def size(self) -> int:
        query = "SELECT coalesce(max(number), 0) FROM shelf"
        return self._database.read(lambda db: int(db.execute(query).fetchone()[0]), 0)

    def everything(self) -> list[Title]:
        """Every game as it is listed, in the order of their names."""
        return list(self._listed("ORDER BY number").values())

    def listed(self, full_name: str) -> Title | None:
        """The game of exactly that name, as it is listed."""
        found = self._listed("WHERE key = ?", sort_key(full_name)).values()
        return next((title for title in found if title.full_name == full_name), None)

    def fresh(self, title: Title) -> Title:
        """A game that was given out earlier, as it is now."""
        return self.remarks.edited(listed) if (listed := self.listed(title.full_name)) else title

    def games(self) -> list[Title]:
        """Every game, in the order of their names."""
        return self._titles("ORDER BY number")

    def picks(self) -> list[Title]:
        return [title for title in self._edited().values() if title.is_pick]

    def shortlist(self, text: str, most: int | None = None) -> list[Title]:
        """The games among which a `TitleSearch` finds its best `most` for those letters."""
        from companion.title_search import shortlist

        return self._numbered(self._look_up(lambda words: shortlist(words, text, most)))

    def with_ids(self, ids: Iterable[int]) -> list[Title]:
        return self._numbered(self._numbers_of(ids))

    def _numbers_of(self, ids: Iterable[int]) -> list[int]:
        return self._look_up(lambda words: [n for each in ids for n in words.with_id(each)])

    def _numbered(self, numbers: list[int]) -> list[Title]:
        where = "WHERE number IN (SELECT value FROM json_each(?)) ORDER BY number"
        return self._titles(where, _json(numbers))

    def _look_up(self, look_up: "Callable[[Words], Iterable[int]]") -> list[int]:
        """The numbers of games in the index of words, which is made if it is out of date."""
        from companion.store import shelf_words

        def numbers(connection: Connection) -> list[int] | None:
            words = shelf_words.Words(connection)
            return [*look_up(words)] if words.size == size else None

        size = self.size
        if (found := self._database.read(numbers, None)) is None:
            titles = self._listed("")
            self._database.write_now(Edit(lambda db: shelf_words.write(db, titles)))
            if (found := self._database.read(numbers, None)) is None:  # the disk is failing
                return list(titles)
        return found

    def suggest(self, wishes: Wishes, limit: int, skip: int = 0) -> list[Title]:
        """Games that suit: those best at that number first, and those with unknown figures last."""
        edited = self._edited()
        found: list[Title] = self._database.read(
            lambda db: suggesting.best(db, wishes, skip + limit, edited), []
        )
        return found[skip:]

    def never_played(self, limit: int, skip: int = 0) -> tuple[int, list[Title]]:
        """How many games were never chosen or finished, and a page of them, ordered by name."""
        ours: list[Played] = self._database.read(lambda db: untitled(db, GAMES), [])
        keys = [key for each in ours for key in box_keys(each.game)]
        remarks = self.remarks
        remarked = self._remarked_on(list(remarks)).values()
        keys += [sort_key(title.full_name) for title in remarked if remarks.was_chosen(title)]
        # One list: for `OR key IN ()`, SQLite would read the whole shelf.
        known = "(SELECT key FROM titles UNION ALL SELECT value FROM json_each(?))"
        keys += self._editions_of(known, keys)
        count, listed = f"SELECT count(*) FROM shelf WHERE key IN {known}", _json(keys)
        played = self._database.read(lambda db: int(db.execute(count, (listed,)).fetchone()[0]), 0)
        unplayed = f"WHERE key NOT IN {known} ORDER BY number LIMIT ? OFFSET ?"
        return self.size - played, self._titles(unplayed, listed, limit, skip)

    def _editions_of(self, known: str, keys: list[str]) -> list[str]:
        """The keys of the games that were played before they had an edition."""
        query = f"""SELECT plain.key, shelf.key, title FROM {known} AS plain
            CROSS JOIN shelf ON {_begins_like("plain.key")} AND shelf.key != plain.key
            WHERE json_extract(CAST(title AS TEXT), '$.edition') NOT NULL"""
        rows: list[tuple[str, str, bytes]] = self._database.read(
            lambda db: db.execute(query, (_json(keys),)).fetchall(), []
        )
        return [key for plain, key, each in rows if plain in map(sort_key, _decode(each).own_names)]

    @property
    def remarks(self) -> Remarks:
        return self._read().remarks

    def add_remarks(self, remarks: Iterable[Remark]) -> None:
        """Keep those that are news. While the disk fails they wait, as a game's steps do."""
        known = self._read()
        if news := known.remarks.lacks(remarks):
            for remark in news:
                key = REMARK + _json(remark.topic)
                self._database.backlog[Fact, key] = Fact(key, msgspec.json.encode(remark))
            self._database.flush()
            known.remarks = Remarks([*known.remarks, *news])
            if Remarks(news).edits():
                known.edited = None

    def _read(self) -> _Known:
        """Read the remarks again only if another connection has written since."""
        version: Hashable = self._database.read(
            lambda db: (db, db.execute("PRAGMA data_version").fetchone()), None
        )
        if not self._known or self._known.version != version:
            remarks = Remarks(recall_all(self._database, REMARK, Remark).values())
            self._known = _Known(version, remarks)
        return self._known

    def _edited(self) -> dict[int, Title]:
        known = self._read()
        if known.edited is None:
            listed = self._remarked_on(known.remarks.edits())
            known.edited = {number: known.remarks.edited(each) for number, each in listed.items()}
        return known.edited

    def _remarked_on(self, remarks: Sequence[Remark]) -> dict[int, Title]:
        """The listed games that the remarks may be about, by number."""
        if not remarks:
            return {}
        renamed = self._numbers_of({each.bgg_id for each in remarks if each.bgg_id})
        where = f"""WHERE number IN (SELECT value FROM json_each(?) UNION ALL
            SELECT number FROM json_each(?) AS game
            CROSS JOIN shelf ON {_begins_like("game.value")})
            ORDER BY number"""
        return self._listed(where, _json(renamed), _json({each.game for each in remarks}))

    def _titles(self, where: str, *values: object) -> list[Title]:
        edited = self._edited()
        return [edited.get(number, each) for number, each in self._listed(where, *values).items()]

    def _listed(self, where: str, *values: object) -> dict[int, Title]:
        def query(connection: Connection) -> dict[int, Title]:
            rows = connection.execute(f"SELECT number, title FROM shelf {where}", values)
            return {number: _decode(title) for number, title in rows}

        return self._database.read(query, {})


def _begins_like(key: str) -> str:
    """SQL for the games that may be editions of one. An edition can cut off a long name's end."""
    start = f"substr({key}, 1, 32)"
    return f"shelf.key >= {start} AND shelf.key < {start} || x'f7'"


def write(connection: Connection, titles: Sequence[Title]) -> None:
    from companion.store import shelf_words

    connection.execute("DELETE FROM shelf")
    connection.execute("DELETE FROM shelf_fits")
    keyed = sorted(((sort_key(each.full_name), each) for each in titles), key=lambda each: each[0])
    for number, (key, title) in enumerate(keyed, start=1):
        row = number, key, msgspec.json.encode(title)
        connection.execute("INSERT INTO shelf VALUES (?, ?, ?)", row)
        fits = suggesting.rows_for(title, number)
        connection.executemany("INSERT INTO shelf_fits VALUES (?, ?, ?, ?, ?)", fits)
    shelf_words.write(connection, {n: title for n, (_key, title) in enumerate(keyed, start=1)})


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
