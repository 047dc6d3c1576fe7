"""What a release promised must keep working.

`interface.txt` has what its user docs show, its pages and its stored events. Run this file to print
today's whole interface, from which a release adds the lines that its docs show.
"""

import importlib
import inspect
import io
import json
import shutil
import zipfile
from enum import Enum
from pathlib import Path
from typing import get_args

import pytest
import sqlalchemy as sa
import typer
from alembic.command import upgrade
from alembic.config import Config
from helpers import ROOT
from servers import ThreadServer

from catchten import records
from catchten.cli.commands import app
from catchten.locale import catalogue
from catchten.server import openapi, sockets
from catchten.server.routes import ROUTES
from catchten.tables.commands import Command
from catchten.tables.events import Event

HERE = Path(__file__).parent
MODULES = (
    "",
    ".bots",
    ".coach",
    ".lab",
    ".lab.batch",
    ".lab.gymnasium",
    ".lab.openspiel",
    ".lab.pettingzoo",
    ".records",
)


def arguments(name, function):
    """A line for each, with its position, so that adding one at the end breaks nothing."""
    yield f"{name}()"
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for number, parameter in enumerate(parameters):
        place = "*" if parameter.kind == parameter.KEYWORD_ONLY else number
        yield f"{name}({place}: {parameter.name}{'=' * (parameter.default is not parameter.empty)})"


def python_names():
    for module in (importlib.import_module(f"catchten{name}") for name in MODULES):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isfunction(value):
                yield from arguments(name, value)
            elif inspect.isclass(value):
                if not issubclass(value, Enum) and not getattr(value, "_is_protocol", False):
                    yield from arguments(name, value)
                ours = [base for base in value.__mro__ if base.__module__.startswith("catchten")]
                members = {
                    m for base in ours for m in (*vars(base), *inspect.get_annotations(base))
                }
                for member in (m for m in members if not m.startswith("_")):
                    yield f"{name}.{member}"
                    found = getattr(value, member, None)
                    if inspect.isfunction(found) or inspect.ismethod(found):
                        yield from arguments(f"{name}.{member}", found)


def flags():
    root = typer.main.get_command(app)
    for name, command in {"": root, **root.commands}.items():
        for parameter in command.params:
            words = [*parameter.opts, *filter(None, [parameter.envvar])]
            yield from (" ".join(filter(None, ["catchten", name, word])) for word in words)


def routes():
    yield "GET /metrics"
    yield f"WS {sockets.PATH}"
    yield from (route.name for route in ROUTES)
    for model in get_args(Command):
        for kind in get_args(model.model_fields["type"].annotation):
            yield from (f"command {kind}.{field}" for field in model.model_fields)


def keys(schema, path):
    """Every key of a JSON schema, by its dotted path. Lists and mappings add nothing to it."""
    if "$ref" in schema:
        schema = openapi.document()["components"]["schemas"][schema["$ref"].split("/")[-1]]
    for key, inner in schema.get("properties", {}).items():
        yield f"{path}.{key}"
        yield from keys(inner, f"{path}.{key}")
    for inner in (
        *schema.get("anyOf", ()),
        schema.get("items"),
        schema.get("additionalProperties"),
    ):
        if isinstance(inner, dict):
            yield from keys(inner, path)


def replies():
    """Each route's name, with the content of its answer."""
    for path, methods in openapi.document()["paths"].items():
        for method, route in methods.items():
            status = min(route["responses"])
            if status != "204":
                yield f"{method.upper()} {path}", route["responses"][status]["content"]


def requests():
    """The keys of each route's body, and its query."""
    for path, methods in openapi.document()["paths"].items():
        for method, route in methods.items():
            name, content = (
                f"{method.upper()} {path}",
                route.get("requestBody", {}).get("content", {}),
            )
            yield from keys(content.get("application/json", {}).get("schema", {}), f"{name} body")
            query = (one for one in route.get("parameters", ()) if one["in"] == "query")
            yield from (f"{name}?{one['name']}" for one in query)


def wire():
    yield from keys({"$ref": "Message"}, "message")
    for route, content in replies():
        yield from keys(content.get("application/json", {}).get("schema", {}), f"{route} reply")
    yield from requests()
    for model in get_args(Event):
        name = f"event {model.model_fields['type'].default}"
        yield from (name, *(f"{name}.{field}" for field in model.model_fields))
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    codes = [key.removeprefix("error.") for key in catalogue("en") if key.startswith("error.")]
    yield from (f"error {code}" for code in codes if f'"{code}"' in source)


def test_every_reply_has_a_model():
    models = {route: content.get("application/json") for route, content in replies()}
    assert [
        route for route, model in models.items() if model and "$ref" not in model["schema"]
    ] == []


def interface():
    return sorted({*python_names(), *flags(), *routes(), *wire()})


def test_nothing_that_a_release_documented_or_stored_is_gone():
    promised = (HERE / "interface.txt").read_text().splitlines()
    assert sorted(set(promised) - set(interface())) == []


@pytest.mark.parametrize("path", sorted(HERE.glob("format-*.toml")), ids=lambda path: path.stem)
def test_a_released_game_file_opens_whole(path):
    record = records.load(path)
    assert json.loads(json.dumps(record.game.points)) == record.extra["expected_points"]
    assert record.game.turn is not None
    assert records.loads(records.dumps(record)) == record


@pytest.mark.parametrize("path", sorted(HERE.glob("schema-*.db")), ids=lambda path: path.stem)
def test_a_released_database_opens_whole_and_its_games_play_on(path, tmp_path, client):
    expected = json.loads(path.with_suffix(".json").read_text())
    with ThreadServer(shutil.copy(path, tmp_path)) as server:
        me = client(expected["token"], server)
        archive = zipfile.ZipFile(io.BytesIO(me.http.get("api/me/export").content))
        results = json.loads(archive.read("results.json"))
        assert {r["file"][-13:-5]: r["totals"] for r in results} == {
            table[:8]: totals for table, totals in expected["totals"].items()
        }
        for table, totals in expected["totals"].items():
            assert me.attend(table).table["totals"] == totals
        assert me.http.get(f"api/reviews/{expected['review']}/deals/0").status_code == 200
        assert me.attend(expected["unfinished"]).finish().table["winners"]


@pytest.fixture
def linked(tmp_path, client):
    """A released database in which the second browser had followed the first's link."""
    facts = json.loads((HERE / "linked-1.json").read_text())
    with ThreadServer(shutil.copy(HERE / "linked-1.db", tmp_path)) as server:
        cookies = facts["first"], f"{facts['first']}.{facts['second']}", facts["friend"], None
        yield facts, *(client(cookie, server) for cookie in cookies)


def test_released_cookies_and_links_keep_their_games(linked):
    facts, first, second, _, new = linked
    key = second.token
    assert new.http.post("api/me/link", json={"key": key}).status_code == 204
    for one in (first, second, new):
        assert [one.attend(facts[game]).you["seats"] for game in ("of_first", "of_second")] == [
            [0]
        ] * 2
    assert second.http.post("api/me/sign-out").status_code == 204
    assert facts["of_second"] not in second.page("games")
    assert facts["of_second"] in first.page("games")
    first.http.post("api/me/link/replace")
    assert second.http.post("api/me/link", json={"key": key}).json()["code"] == "revoked_link"
    assert facts["of_second"] in first.page("games")


def test_a_released_database_gives_a_true_record_and_can_forget_a_name(linked):
    facts, first, _, friend, _ = linked
    assert [one.http.get("api/me/record").json()["games"] for one in (first, friend)] == [2, 2]
    assert "a bot played for you" in first.page("games")  # the rematch was never opened
    first.http.post("api/me/erase")
    assert "Secret" not in friend.http.get(f"review/{facts['review']}").text


def test_a_released_export_imports_whole_and_adds_nothing_where_it_came_from(linked, client):
    data = (HERE / "export-1.zip").read_bytes()
    for me, added in ((client(), 8), (linked[1], 0)):
        report = me.http.post("api/me/import", content=data).json()
        assert report == {
            "added": added,
            "known": 8 - added,
            "updated": 0,
            "diverged": [],
            "failed": [],
        }
        old, new = zipfile.ZipFile(io.BytesIO(data)), me.export()
        for name in (name for name in old.namelist() if name.startswith("games/")):
            assert records.loads(new[name]).game == records.loads(old.read(name)).game


def test_a_released_schema_migrates_on_postgresql(postgres, client):
    facts, url = json.loads((HERE / "linked-1.json").read_text()), postgres.new_database()
    old, config = (
        sa.create_engine(f"sqlite:///file:{HERE}/linked-1.db?immutable=1&uri=true"),
        Config(),
    )
    config.set_main_option("script_location", "catchten.server.sql:migrations")
    with sa.create_engine(url).begin() as new, old.connect() as source:
        config.attributes["connection"] = new
        upgrade(config, "1")
        for name in ("events", "tables", "seats", "reviews"):
            table = sa.Table(name, sa.MetaData(), autoload_with=new)
            new.execute(table.insert(), source.execute(sa.select(table)).mappings().all())
    with ThreadServer(url) as server:
        me = client(f"{facts['first']}.{facts['second']}", server)
        assert me.http.get("api/me/record").json()["games"] == 3


if __name__ == "__main__":
    print(*interface(), sep="\n")
