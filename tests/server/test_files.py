"""The client's files are cached under their hash."""

import re
import shutil

import httpx
import pytest
from servers import ThreadServer

from catchten.client import tree
from catchten.server import files

HASHED = f"static/{tree.version()}"


def test_a_page_names_files_that_may_be_kept_for_good(client):
    http = client().http
    page = http.get("rules")
    named = set(re.findall(r'"(static/[^"]+\.(?:js|css|svg))"', page.text))
    assert (page.headers["cache-control"], len(named) > 4) == ("no-store", True)
    for path in named:
        answer = http.get(path)
        assert "immutable" in answer.headers["cache-control"]
        assert answer.content == tree.contents()[path.removeprefix(f"{HASHED}/")]


@pytest.mark.parametrize(
    "path",
    [
        "0" * 12 + "/core/page.js",
        "core/none.js",
        "%2e%2e/app.py",
        "core",
        "tree.py",
        "core/base.html",
    ],
)
def test_another_versions_file_or_none_is_neither_served_nor_cached(client, path):
    answer = client().http.get(f"static/{path}")
    assert (answer.status_code, answer.headers["cache-control"]) == (404, "no-store")


@pytest.mark.parametrize("name", ["app.webmanifest", "icon-192.png", "preview.png", "core/page.js"])
def test_a_plain_address_works_and_is_not_kept_for_good(client, name):
    http = client().http
    answer = http.get(f"static/{name}")
    assert answer.content == tree.contents()[name]
    assert "immutable" not in answer.headers["cache-control"]
    again = http.get(f"static/{name}", headers={"if-none-match": answer.headers["etag"]})
    assert again.status_code == 304
    assert http.get(f"static/{name}", headers={"if-none-match": '"older"'}).status_code == 200


def test_a_file_is_compressed_once_and_only_for_those_who_ask(client):
    http, path = client().http, f"{HASHED}/core/api.js"
    packed, compressions = http.get(path), files._packed.cache_info().misses
    assert http.get(path).headers["content-encoding"] == "gzip"
    assert files._packed.cache_info().misses == compressions
    plain = http.get(path, headers={"accept-encoding": "identity"})
    assert ("content-encoding" in plain.headers, plain.content) == (False, packed.content)
    assert plain.headers["content-type"].startswith("text/javascript")
    assert (http.head(path).status_code, http.head(path).content) == (200, b"")


def test_a_script_is_served_without_its_comments_and_with_its_lines_in_their_places(tmp_path):
    code = "/** @type {A} */ (a).b = 1; // c\nconst url = 'http://d'; /* e */\n"
    (tmp_path / "one.js").write_text(f"// f\n/**\n * g\n */\n{code}  /* h */\n")
    assert tree.contents(tmp_path) == {"one.js": f"\n\n\n\n{code}\n".encode()}


def test_the_hash_follows_every_file_and_its_name_and_nothing_else(tmp_path):
    same, edited, renamed = (shutil.copytree(tree.STATIC, tmp_path / name) for name in "abc")
    (edited / "table/felt.js").write_text("")
    (renamed / "core/words.js").rename(renamed / "core/words2.js")
    assert tree.version(same) == tree.version()
    assert len({tree.version(one) for one in (same, edited, renamed)}) == 3


def test_files_are_served_under_a_path_prefix(tmp_path):
    with ThreadServer(tmp_path / "db", public_url="http://whist.test/a/") as server:
        answer = httpx.get(f"{server.url}a/{HASHED}/core/page.js", trust_env=False)
        assert "immutable" in answer.headers["cache-control"]
