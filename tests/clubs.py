"""A club on a server, and its people."""

import secrets
from concurrent.futures import ThreadPoolExecutor

from services import eventually

TWO = {"players": 2, "level": "beginner"}


class Club:
    def __init__(self, server, client):
        self.server, self._client = server, client
        self.boss = self.member("Boss", self.server.store.club_settings().organiser_key)

    def stranger(self):
        return self._client(at=self.server)

    def member(self, name=None, key=""):
        one, name = self.stranger(), name or secrets.token_hex(4)
        assert post(one, "club/join", name=name, key=key) == "ok"
        one.name, one.member = name, self.server.store.member_named(name).id
        return one

    def moved(self, member):
        """A new browser, which has followed the link that an organiser made for the member."""
        link, one = self.boss.http.post(f"api/club/members/{member}/unlink"), self.stranger()
        assert post(one, "club/join", key=link.json()["url"].split("#")[1], take_over=True) == "ok"
        return one

    def rating(self, one):
        return self.server.store.members_by_id([one.member])[one.member].rating

    def evening(self, *people, **options):
        """Its path, with these people in it."""
        body = {"setup": TWO, "rounds": 1, "deals": 1, "automatic": False, **options}
        path = f"evenings/{self.boss.http.post('api/evenings', json=body).json()['id']}"
        for one in people:
            assert post(one, f"{path}/entry") == "ok"
        return path

    def begin(self, path, number, *people):
        """And open these people's tables."""
        assert post(self.boss, f"{path}/rounds/{number}/begin") == "ok"
        for one in people:
            one.attend(get(one, path)["you"]["table_id"])

    def wait(self, path, phase):
        eventually(lambda: get(self.boss, path)["phase"] == phase)
        return get(self.boss, path)


def get(one, path):
    return one.http.get(f"api/{path}").json()


def post(one, path, **body):
    """`ok`, or the code of the refusal."""
    answer = one.http.post(f"api/{path}", json=body)
    return "ok" if answer.is_success else answer.json()["code"]


def finish(*people):
    with ThreadPoolExecutor(len(people)) as threads:
        list(threads.map(lambda one: one.finish(), people))
