import json
from datetime import date

import pytest
from helpers import EVERY_RULES, RECORDS, label, play_randomly, seeds, whole_game
from hypothesis import given, settings
from hypothesis import strategies as st

from catchten import CatchTenError, Game, Rules, records
from catchten.records import Record, RecordError

EXPECTED = json.loads((RECORDS / "expected.json").read_text())
FOSTER = (RECORDS / "valid/foster-1914.toml").read_text()
PAD = "[[deals]]\ndealer = 1\ntaken = { cards = [16, 20], jack = 1, ten = 2, ace = 1, king = 1, queen = 2 }\n"  # noqa: E501
NAMES = ["Niccolò", "D'Amico", '<b>"x"\\', "👩‍👩‍👧", "שלום", "[bold]"]


def refusal(text):
    with pytest.raises(RecordError) as caught:
        records.loads(text)
    return str(caught.value)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_gives_its_result_and_reads_back_the_same(name):
    record = records.load(RECORDS / name)
    game = record.game
    result = {
        "points": game.points,
        "totals": game.totals,
        "winners": [w + 1 for w in game.winners],
    }
    assert json.loads(json.dumps(result)) == EXPECTED[name]
    assert records.loads(records.dumps(record)) == record


INVALID = {
    "card-not-held": "deal 1, trick 1: seat 1 does not hold KD",
    "card-twice": "deal 1: JS is dealt twice",
    "five-of-spades": "deal 1: 5S is not in the 36-card pack",
    "key-after-deals": "honours belongs above the first deal",
    "later-format": "format 2 needs a newer version",
    "misspelt-key": "sids: did you mean sides?",
    "must-trump": "deal 1, trick 3: seat 4 must trump",
    "revoke": "deal 1, trick 1: seat 2 must follow diamonds",
    "short-trick": "deal 1, trick 1: 3 cards instead of 4, and more tricks follow",
    "three-sides": "4 players cannot make 3 sides",
    "turned-not-dealers": "deal 1: the dealer does not hold AH",
}


@pytest.mark.parametrize("path", sorted((RECORDS / "invalid").iterdir()), ids=lambda p: p.stem)
def test_an_invalid_file_is_refused_for_its_cause(path):
    assert INVALID[path.stem] in refusal(path.read_bytes())


@pytest.mark.parametrize(
    "edited",
    [
        FOSTER.replace("\n", "\r"),
        FOSTER.replace(" = ", "\xa0=\xa0"),
        FOSTER.replace("sides = 2", 'SIDES = "2"\nMust_Trump = FALSE\nhonours = "Captor"'),
        FOSTER.replace("[[deals]]", "[[Deals]]").replace("italian", "ｉｔａｌｉａｎ."),
        f"\n```toml\n{FOSTER}```\n",
        FOSTER.encode("utf-16-be").join([b"\xfe\xff", b""]),
    ],
)
def test_an_edited_file_loads(edited):
    assert records.loads(edited) == records.loads(FOSTER)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"8H"', "“8H”", "line 9 has curly quotes"),
        ('"8H"', "8H", "line 9 cannot be read"),
        ("dealer = 4", "", "deal 1: dealer is missing"),
        ("dealer = 4", "dealer = 0", "deal 1: there is no seat 0"),
        ("dealer = 4", "dealer = true", "dealer must be a whole number"),
        ("tricks", "trciks", "deal 1: unknown key trciks: did you mean tricks?"),
        ("sides = 2", "sides = 2\nSides = 4", "sides is given twice"),
        ("sides = 2", "sides = 2\nstart = [41, 0]", "start must be below the target"),
        ("sides = 2", 'seats = ["human"]', "seats needs a name for each of the 4 seats"),
        ("[[deals]]", "[deals]", "[[deals]]"),
        ("[[deals]]", "", "dealer belongs in a deal"),
        ("8S AH 9H", "8S AH", "deal 1: seat 1 has 8 cards"),
        ("QD KD 8D 9D", "QD KD 8D 9D KC", "trick 1: 5 cards, but this trick has 4"),
        ("QD KD 8D 9D", "QD ?? 8D 9D", "trick 1: seat 2 plays ??"),
        ('"JH 8H TC TH",', '"JH 8H TC TH", "AS"', "trick 10: the deal has only 9 tricks"),
        ("format = 1", "format = 3\ntargt = 1", "format 3 needs a newer version"),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, said):
    assert said in refusal(FOSTER.replace(old, new))


def test_deals_follow_in_turn_and_stop_at_the_win():
    assert "deal 2: seat 2 deals out of turn" in refusal(FOSTER + PAD.replace("= 1\n", "= 2\n"))
    assert "deal 3: the game is already won" in refusal(FOSTER + PAD + PAD)
    assert "deal 2: the deal before" in refusal(FOSTER.replace('"JH 8H TC TH",', "") + PAD)


def test_a_deal_from_the_score_pad_stands_beside_played_ones():
    record = records.loads(FOSTER + PAD)
    assert record.game.points == ((30, 2), (18, 14))
    assert records.loads(records.dumps(record)) == record


def test_extra_keys_are_kept():
    text = FOSTER.replace("sides = 2", 'sides = 2\ndate = 1914-01-02\n"a b" = { c = [{ d = 1 }] }')
    record = records.loads(records.dumps(records.loads(text + 'Note = "fine\\nplay"')))
    assert record.extra == {"date": date(1914, 1, 2), "a b": {"c": [{"d": 1}]}}
    assert record.deal_extra == {0: {"Note": "fine\nplay"}}


def test_only_a_fully_known_seat_has_a_view():
    game = records.load(RECORDS / "valid/one-seat-known.toml").game
    assert game.view(3) == records.load(RECORDS / "valid/unfinished.toml").game.view(3)
    with pytest.raises(CatchTenError, match="seat 1 is not fully known"):
        game.view(0)


def test_voids_that_leave_the_unknown_cards_no_place_are_refused():
    hands = '["AS 6C 7C 8C 9C TC JC QC KC", "6D X", "7D X", "8H X"]'.replace("X", "?? " * 8)
    text = FOSTER.split("hands")[0] + f'hands = {hands}\ntricks = ["AS 6D 7D 8H"]'
    assert "trick 1: seat 4 does not follow suit" in refusal(text)


def test_a_file_over_a_megabyte_is_refused():
    assert "over 1 MB" in refusal(FOSTER + "#" * 1_000_000)


@pytest.mark.parametrize(
    "text", ["a." * 400_000 + "a = 1", '"""\n\\' * 190_000], ids=["dots", "quotes"]
)
def test_a_text_built_to_be_slow_is_refused(text):
    assert refusal(text)


def test_names_pass_through_a_file_unchanged(tmp_path):
    records.dump(Record(Game(Rules(6)), NAMES), tmp_path / "game.toml")
    assert list(records.load(tmp_path / "game.toml").players) == NAMES


@pytest.mark.parametrize("escape", ["\\u001b[2J", "\\n", "\\u009b", "\\u202e"])
def test_control_characters_in_a_name_are_refused(escape):
    said = refusal(FOSTER.replace('"Y"', f'"Y{escape}"'))
    assert "control character" in said
    assert said.isprintable()


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.toml"
    path.write_text(FOSTER)
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        records.dump(Record(Game(Rules(6)), NAMES), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == [FOSTER]


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
@settings(max_examples=3)
@given(seeds, st.integers(0, 36))
def test_files_round_trip(rules, seed, played):
    unfinished = play_randomly(Game(rules, start=range(rules.sides)).deal(seed), seed, played)
    for game in (whole_game(rules, seed), unfinished, unfinished.seen_by(0)):
        record = Record(game, "ABCDEFGH"[: rules.players], seats=["human"] * rules.players)
        assert records.loads(records.dumps(record)) == record


def loads_or_gives_our_error(text):
    try:
        record = records.loads(text)
    except RecordError as error:
        return error.message("en").isprintable() and error.message("it").isprintable()
    return records.loads(records.dumps(record)).game == record.game


@given(st.text() | st.binary() | st.just("a = " + "[" * 9999) | st.just("a = " + "9" * 9999))
def test_any_text_loads_or_gives_our_error(text):
    assert loads_or_gives_our_error(text)


@settings(max_examples=600)
@given(st.data())
def test_any_edit_of_a_game_loads_or_gives_our_error(data):
    lines = (FOSTER.replace("sides = 2", "sides = 2\nstart = [0, 0]") + PAD).splitlines()
    number = data.draw(st.integers(0, len(lines) - 1))
    values = [
        "0",
        "-1",
        "1.5",
        "true",
        '""',
        '"??"',
        "[]",
        "[[]]",
        '[1, "a"]',
        "{}",
        "{ cards = 1 }",
    ]
    new = data.draw(st.sampled_from(values) | st.text(max_size=4))
    cut = data.draw(st.just(lines[number].find("=") + 1) | st.integers(0, len(lines[number])))
    lines[number] = (
        lines[number][:cut] + new + data.draw(st.sampled_from(["", lines[number][cut:]]))
    )
    assert loads_or_gives_our_error("\n".join(lines))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("sides = 2", "target = 0x" + "F" * 4000, "more than 100 digits"),
        ("dealer = 4", "dealer = " + "9" * 4300, "more than 100 digits"),
        ("sides = 2", "a = " + "{ a = " * 200 + "1" + " }" * 200, "nested too deep"),
        ("sides = 2", "".join(f"k{n}{'.a' * 99} = 1\n" for n in range(4000)), "nested too deep"),
        ("sides = 2", f"[{'a.' * 99}a]\n" + f"{'b.' * 99}b = 1", "nested too deep"),
    ],
    ids=["hex", "dealer", "inline tables", "dotted keys", "a dotted key under a dotted header"],
)
def test_an_endless_number_or_nesting_is_refused(old, new, said):
    assert said in refusal(FOSTER.replace(old, new))


def test_what_the_writer_writes_is_read_however_many_decimals_or_dots():
    extra = {"odds": [0.5] * 101}
    record = records.loads(FOSTER.replace("sides = 2", f"sides = 2\n{'a.' * 100}a = 1"))
    for one in (record, Record(record.game, record.players, extra=extra)):
        assert records.loads(records.dumps(one)) == one


@pytest.mark.parametrize("quote", ['"', "'"])
@pytest.mark.parametrize("more", [1, 2])
def test_a_string_that_ends_in_quotes_alters_no_later_one(quote, more):
    line = f"notes = [{quote * 3}a{quote * (3 + more)}, {quote}x = TRUE\xa0{quote}]"
    record = records.loads(FOSTER.replace("sides = 2", f"sides = 2\n{line}"))
    assert record.extra["notes"] == ["a" + quote * more, "x = TRUE\xa0"]


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (f"[{'a.' * 99}a]\n" + "".join(f"k{n}.b=1\n" for n in range(5000)), "too_deep"),
        ('players = ["Šťastný"]'.encode("windows-1250"), "not_text"),
        (b"", "empty_file"),
    ],
    ids=["many keys under a deep header", "bytes of no known encoding", "no bytes"],
)
def test_what_cannot_be_read_whole_or_quickly_is_refused(file, code):
    with pytest.raises(CatchTenError) as refusal:
        records.loads(file)
    assert refusal.value.code == code
