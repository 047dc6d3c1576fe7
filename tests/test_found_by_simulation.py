"""Cases between features that no list of faults had, and that the simulator came upon."""

from simulation.hosts import OWNER_KEY
from simulation.world import finish
from stories import SHORT, begin, evening, friends, members, todays


def test_a_page_opened_before_a_link_makes_no_second_member(world):
    boss, anna, other = world.organiser(), world.member("Anna"), world.browser()
    page = other.attend(boss.post("tables", name="Boss", public=True)["id"])
    other.link_to(anna)
    page.send("sit", seat=1, name="Anna B")
    assert members(boss) == ["Anna", "Boss"]


def test_no_turn_runs_out_while_the_server_is_suspended(world):
    pages = friends(world, "Ada", "Bo", timer=30)
    world.sleep(600)
    world.wait(5)
    assert [seat["away"] for seat in pages[0].table["seats"]] == [False, False]


def test_a_dropped_attempt_that_is_finished_in_an_open_page_is_listed_again(world):
    page = todays(ada := world.browser())
    ada.post(f"tables/{page.id}/drop")
    assert ada.games() == []
    page.finish()
    assert ada.games() == [page.id]


def test_a_finished_game_stays_with_a_host_who_had_no_seat(world):
    host = world.browser().open(**SHORT)
    guest = world.browser("Bo").attend(host.id)
    assert host.send("remove", seat=0) == guest.send("sit", seat=0, name="Bo") == "ack"
    host.send("start")
    finish(guest)
    host.close()
    world.wait(120)
    assert host.browser.games() == [host.id]


def test_sitting_down_at_the_original_of_an_imported_game_lists_it_once(world):
    host, other = world.browser().open(**SHORT), world.browser("Bo")
    other.post("me/import", host.browser.export())
    other.attend(host.id).send("sit", seat=1, name="Bo")
    world.wait(5)
    assert other.games() == [host.id]


def test_someone_who_never_came_stays_absent_after_being_erased(world):
    boss, ada, elena = world.organiser(), world.member("Ada"), world.member("Elena")
    [page] = begin(boss, path := evening(boss, ada, elena), ada)
    elena.post("me/erase")
    finish(page)
    world.until(lambda: boss.get(path)["phase"] == "ended")
    assert [one["name"] for one in boss.get(path)["standings"] if one["rank"]] == ["Ada"]


def test_the_computers_owner_cannot_vouch_for_a_member_who_awaits_an_organisers_link(world):
    boss, elena, phone = world.organiser(), world.member("Elena"), world.browser()
    boss.page(f"?key={OWNER_KEY}")
    [page] = begin(boss, evening(boss, boss, elena), boss)
    link = boss.post(f"club/members/{elena.member}/unlink")["url"]
    assert boss.post(f"tables/{page.id}/guests")["guests"] == []
    assert phone.post("club/join", key=link.split("#")[1], take_over=True).code == "ok"


def test_erasure_takes_a_face_out_of_a_shared_log(world):
    ada, _ = friends(world, "Ada", "Bo")
    assert ada.send("choose_face", seat=0, face="fox") == "ack"
    ada.browser.post("me/erase")
    assert not world.server.sql.execute("SELECT 1 FROM events WHERE body LIKE '%fox%'").fetchall()
