"""Where the path meets an export and a slow pace."""


def test_the_chapter_under_way_survives_an_export(world):
    here, there = world.browser(), world.browser()
    here.post("me/profile", missed=["drill.void"])
    for chapter in ("tricks", "catch"):
        here.post("me/profile", solved=[f"lesson.{chapter}"])
        world.wait(1)
    there.post("me/import", here.export())
    for one in (here, there):
        assert 'href="path/catch/practice"' in one.page("").text


def test_a_lesson_cannot_be_made_slow(world):
    ada = world.browser()
    page = ada.attend(ada.post("lessons")["id"])
    setup = page.table["setup"] | {"pace": "slow"}
    assert page.send("configure", setup=setup) != "ack"
    assert ada.get("me/turns")["tables"] == []
