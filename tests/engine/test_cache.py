import subprocess
import sys

from helpers import RECORDS, ROOT, catchten
from servers import ProcessServer

from catchten.engine import cache

SUGGEST = ("suggest", RECORDS / "valid/unfinished.toml", "--bot", "casual", "--seed", 1, "--json")


def test_the_first_run_says_that_it_compiles_and_so_does_one_that_finds_a_damaged_file(tmp_path):
    """With no usable cache folder of the user's, and compiled for a CPU with no pext or pdep."""
    (tmp_path / "a file").touch()
    env = {
        "NUMBA_CACHE_DIR": str(tmp_path / "a file" / "cache"),
        "NUMBA_CPU_NAME": "generic",
        "TMPDIR": str(tmp_path),
    }
    first, second = catchten(*SUGGEST, **env), catchten(*SUGGEST, **env)
    assert first.stderr.count("Compiling") == 1
    assert (second.returncode, second.stderr) == (0, "")
    [file] = tmp_path.rglob("card_odds.kernel")
    file.write_bytes(file.read_bytes()[:-40])
    third = catchten(*SUGGEST, **env)
    assert "Compiling" in third.stderr
    assert first.stdout == second.stdout == third.stdout == catchten(*SUGGEST).stdout
    assert list(ROOT.glob("*/*.nb[ic]")) == list((ROOT / "src").rglob("*.nb[ic]")) == []


def test_on_a_first_run_a_gentler_bot_plays_meanwhile_and_the_game_still_counts(tmp_path, client):
    with ProcessServer(
        "serve", "--database", tmp_path / "db", NUMBA_CACHE_DIR=str(tmp_path)
    ) as server:
        me = client(at=server).open(start=True, level="master", target=1).finish()
        assert me.table["substituted"][2] in ("beginner", "veteran")
        assert me.heard[0]["warming"]
        assert me.http.get("api/me/record").json()["games"] == 1


def test_every_bot_and_the_coach_run_from_the_cache_without_numba_or_numpy():
    code = """
import sys, catchten.cli
from catchten import Game, Rules, bots, coach
game = Game(Rules(2)).deal(1)
view = game.view(game.turn)
[bots.create(level).choose(view) for level in bots.LEVELS], coach.hint(view), coach.appraise(view)
print({'numba', 'numpy', 'starlette'} & set(sys.modules))
"""
    assert cache.folder()
    runs = [subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2)]
    assert runs[1].strip() == "set()"
