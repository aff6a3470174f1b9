from contextlib import closing
from itertools import product

from companion.library.shelf import reading
from companion.store import Store
from companion.store.changes import Edit
from companion.store.suggesting import Wishes
from companion.title import Demand, Expansion, Reading, Title, sort_key
from companion.title_search import TitleSearch
from tests.companion.library.shelf.exports import club, export


def test_suggestions_fit_and_those_best_at_that_number_come_first(store):
    titles = reading.parse(export(*club(300)))
    store.shelf.install(titles)
    for players, minutes, demand in product((1, 4, 9), (None, 15, 60), (None, *Demand)):
        sure = {
            title
            for title in titles
            if title.takes(players)
            and (not minutes or 0 < (title.minutes or 0) <= minutes)
            and demand in (None, title.demand)
        }
        found = store.shelf.suggest(Wishes(players, minutes, demand), 300)
        order = [(players not in title.best_with, -title.rating) for title in found[: len(sure)]]
        assert set(found[: len(sure)]) == sure and order == sorted(order)
        assert all(not (title.minutes and title.demand) for title in found[len(sure) :])
        assert store.shelf.suggest(Wishes(players, minutes, demand), 3, skip=3) == found[3:6]


def test_a_shelf_of_names_alone_still_has_suggestions(store):
    store.shelf.install([Title("Snap"), Title("Solo", None, 1, 1)])
    assert store.shelf.suggest(Wishes(4, 30, Demand.LIGHT), 3) == [Title("Snap")]


def names(titles):
    return [title.full_name for title in titles]


def edit(shelf, title, **values):
    shelf.add_remarks(shelf.remarks.editing(title, values))


def test_age_and_reading_leave_out_what_does_not_suit_and_put_the_unknown_last(store):
    store.shelf.install(
        [
            Title("Unknown", None, 2, 4, rating=9),
            Title("Wordy", None, 2, 4, age=6, reading=Reading.MUCH, rating=8),
            Title("Older", None, 2, 4, age=12, reading=Reading.NONE, rating=7),
            Title("Just right", None, 2, 4, age=8, reading=Reading.SOME, rating=6),
        ]
    )
    for wishes, found in (
        (Wishes(3, age=8), ["Wordy", "Just right", "Unknown"]),
        (Wishes(3, reading=Reading.NONE), ["Older", "Unknown"]),
        (Wishes(3, age=8, reading=Reading.SOME), ["Just right", "Unknown"]),
    ):
        assert names(store.shelf.suggest(wishes, 9)) == found
        assert names(store.shelf.suggest(wishes, 1)) == found[:1]


def test_a_game_for_adults_comes_last_and_an_expansion_widens_its_game(store):
    easy = {"demand": Demand.LIGHT}
    store.shelf.install(
        [
            Title("Rude", None, 4, 12, age=14, best_with=(6,), rating=9, **easy),
            Title("Reef", None, 2, 4, expansions=(Expansion("Reef: More", 2, 6),), **easy),
            Title("Small", None, 2, 4, **easy),
            Title("Zebra", None, 2, 8, best_with=(5, 6, 7, 8), **easy),
        ]
    )
    assert names(store.shelf.suggest(Wishes(6, **easy), 9)) == ["Zebra", "Reef", "Rude"]


def test_edits_steer_suggestions_and_outlast_the_list(store):
    reef, lake = Title("Reef", 7, 2, 4, place="A1"), Title("Lake", None, 2, 4, rating=9)
    shelf = store.shelf
    shelf.install([reef, lake])
    edit(shelf, reef, players=(2, 6), note="Ours", is_pick=1)
    edit(shelf, lake, players=(3, 4))
    assert [names(shelf.suggest(Wishes(n), 9)) for n in (2, 4, 6)] == [
        ["Reef"], ["Reef", "Lake"], ["Reef"],
    ]  # fmt: skip
    assert shelf.everything() == [lake, reef]

    with closing(Store(store.data_dir)) as other:
        other.shelf.install([Title("The Reef", 7, 2, 4, place="C3"), Title("LAKE", edition="2nd")])
        assert other.shelf.games() == shelf.games()
    assert [(t.name, t.min_players, t.max_players, t.place, t.note) for t in shelf.games()] == [
        ("LAKE", 3, 4, "", ""), ("The Reef", 2, 6, "C3", "Ours"),
    ]  # fmt: skip
    assert names(shelf.picks()) == ["The Reef"]


def test_a_game_that_was_chosen_is_not_never_played(store):
    desert, winter = (Title("Iron Pass", edition=each) for each in ("Desert", "Winter"))
    store.shelf.install([desert, winter, Title("Go")])
    store.shelf.add_remarks(store.shelf.remarks.choosing(winter))
    assert store.shelf.never_played(9) == (2, [Title("Go"), desert])


def found_among(titles, text):
    return TitleSearch(titles, lambda title: title.names).find(text)


def test_the_index_finds_what_a_search_of_every_game_would(store):
    others = [Title("卡坦島", other_names=("Catan",)), Title("7 Wonders"), Title("The Lava Lake")]
    store.shelf.install([*reading.parse(export(*club(250))), *others])
    typed = "r", "h", "katan", "cat", "seven wonders", "thelavalake", "lava lxke", "old h 2", "zz"
    for text in (*typed, "harbxur", "lost harbxur 1", "坦", "", "?"):
        whole = found_among(store.shelf.games(), text)
        assert found_among(store.shelf.shortlist(text), text) == whole
        assert found_among(store.shelf.shortlist(text, 12), text).titles[:3] == whole.titles[:3]
    assert len(store.shelf.shortlist("h", 12)) == 12
    assert [title.bgg_id for title in store.shelf.with_ids([25, 9999])] == [25]


def test_a_shelf_that_was_stored_with_no_index_gets_one_and_a_new_shelf_replaces_it(store):
    store.shelf.install([Title("Reef"), Title("Snap")])
    store.replace_all("store.shelf-", {})
    assert store.shelf.shortlist("s") == [Title("Snap")]
    store.shelf.install([Title("Snap"), Title("Zoo")])
    assert (store.shelf.shortlist("s"), store.shelf.shortlist("r")) == ([Title("Snap")], [])


def test_editions_on_one_shelf_keep_their_own_edits(store):
    rows = "name,edition,bgg id,place\nReef,,,A1\nReef,Deluxe,,A2\nGo,Big,7,B1\nGo,Travel,7,B2\n"
    shelf = store.shelf
    shelf.install(reading.parse(rows))
    edit(shelf, shelf.listed("Reef"), place="C1")
    edit(shelf, shelf.listed("Go (Big)"), place="C2")
    assert {title.full_name: title.place for title in shelf.games()} == {
        "Reef": "C1", "Reef (Deluxe)": "A2", "Go (Big)": "C2", "Go (Travel)": "B2",
    }  # fmt: skip


def test_plays_from_before_a_game_had_an_edition_still_count(store):
    played = "INSERT INTO titles VALUES ('reef', 'Reef', 'score-pad', 1)"
    store.shelf._database.write("played", Edit(lambda db: db.execute(played)))
    for rows, unplayed in [
        ("Reef,2nd\nReef Duel,2nd\n", ["Reef Duel (2nd)"]),
        ("Reef,\nReef,Deluxe\n", ["Reef (Deluxe)"]),
    ]:
        store.shelf.install(reading.parse("name,edition\n" + rows))
        count, titles = store.shelf.never_played(9)
        assert (count, [title.full_name for title in titles]) == (1, unplayed)


def test_a_name_that_its_edition_cuts_short_keeps_its_edits_and_plays(store):
    name, shelf = "Reef " * 39 + "Race", store.shelf
    played = "INSERT INTO titles VALUES (?, ?, 'score-pad', 1)"
    shelf._database.write("played", Edit(lambda db: db.execute(played, (sort_key(name), name))))
    shelf.install([Title(name)])
    edit(shelf, shelf.listed(name), place="C1")
    shelf.install([Title(name, edition="Deluxe")])
    assert [title.place for title in shelf.games()] == ["C1"]
    assert shelf.never_played(9) == (0, [])
