import subprocess
import sys

from helpers import RECORDS, ROOT, catchten

SUGGEST = ("suggest", RECORDS / "valid/unfinished.toml", "--seed", 1, "--json")


def test_the_first_run_says_that_it_compiles_and_the_second_does_not(tmp_path):
    """With no usable cache folder of the user's, and compiled for a CPU with no pext or pdep."""
    (tmp_path / "a file").touch()
    env = {
        "NUMBA_CACHE_DIR": str(tmp_path / "a file" / "cache"),
        "NUMBA_CPU_NAME": "generic",
        "TMPDIR": str(tmp_path),
    }
    first, second = catchten(*SUGGEST, **env), catchten(*SUGGEST, **env)
    assert "Compiling" in first.stderr
    assert (second.returncode, second.stderr) == (0, "")
    assert first.stdout == second.stdout == catchten(*SUGGEST).stdout
    assert list((ROOT / "src").rglob("*.nb[ic]")) == []


def test_importing_the_package_loads_neither_numba_nor_fastapi():
    code = "import sys, catchten.cli; print({'numba', 'numpy', 'fastapi'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
