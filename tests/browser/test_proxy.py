from servers import ProcessServer
from services import free_port, nginx


def test_a_game_works_behind_nginx_under_a_path_with_tls(person, tmp_path):
    """nginx's idle limit is cut to 25 s, so that 30 s of silence stands for minutes."""
    port = free_port()
    url = f"https://whist.test:{port}/whist/"
    with (
        ProcessServer("serve", "--database", tmp_path / "db", "--public-url", url) as server,
        nginx(tmp_path, port, server.port, read_timeout=25),
    ):
        me = person(url, ignore_https_errors=True, prefs={"setup": {"level": "beginner"}})
        me.context.clear_cookies()
        answers, sockets = [], []
        me.page.on("response", lambda answer: answers.append(answer))
        me.page.on("websocket", lambda socket: sockets.append(socket))
        me.visit("rules")(".brand").click()
        me.with_friends()
        me.answer_name("Ada")
        assert me("#lobby-link input").input_value() == me.page.url
        [cookie] = me.context.cookies()
        assert (cookie["secure"], cookie["path"]) == (True, "/whist/")

        # A phone in a pocket runs no timers, so the server alone must keep the line open.
        me.settle().page.evaluate("for (let id = setTimeout(() => {}); id; id--) clearTimeout(id)")
        me.page.wait_for_timeout(30_000)
        me.press("Fill with bots and deal")
        me.finish()
        assert [socket.is_closed() for socket in sockets] == [False]
        assert all(answer.url.startswith(url) and answer.status < 400 for answer in answers)
