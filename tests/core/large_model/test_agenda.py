from core.large_model.agenda import IDLE_SECONDS, Agenda, Request


def request(name):
    return Request(lambda: name, lambda _: None)


def test_the_cursor_comes_first_and_the_window_last():
    agenda = Agenda()
    agenda.put_ahead("old word", [request("stale")], "old window")
    agenda.put_ahead("word", [request("c")], "window")
    agenda.put_ahead("word", [request("a"), request("b")], "window")
    agenda.put_first(request("outdated"))
    agenda.put_first(request("now"))
    assert [agenda.take().question() for _ in range(6)] == ["now", *"abc", "window", "window"]


def test_the_window_is_left_once_it_is_read_or_the_user_is_idle():
    now = [0]
    agenda = Agenda(lambda: now[0])
    agenda.put_ahead("word", [], "window")
    agenda.take().deliver(True)
    assert agenda._next() is None
    agenda.put_ahead("word", [], "window")
    agenda.take().deliver(False)
    assert agenda._next() is not None
    now[0] += IDLE_SECONDS + 1
    assert agenda._next() is None


def test_what_is_put_last_waits_for_all_that_typing_needs():
    agenda = Agenda()
    agenda.put_last(request("last"))
    agenda.put_ahead("word", [request("ahead")], "window")
    assert agenda.take().question() == "ahead"
    agenda.take().deliver(True)
    assert agenda.take().question() == "last"
