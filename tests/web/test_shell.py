import asyncio
import threading

from creek import CreekError
from creek.web.people import Person
from creek.web.shell import Caller


class Shown:
    def show(self, error):
        self.error = error


def test_a_call_that_was_overtaken_gives_nothing():
    caller, second_is_done = Caller(Person("Ada", "ask")), threading.Event()

    async def both():
        first = asyncio.create_task(caller.run(second_is_done.wait, latest="answer"))
        await asyncio.sleep(0)
        second = await caller.run(lambda: "second", latest="answer")
        second_is_done.set()
        return await first, second

    assert asyncio.run(both()) == (None, "second")


def test_a_write_without_the_right_is_not_made():
    made, problem = [], Shown()
    asyncio.run(Caller(Person("Rolf", "retain")).write("edit", lambda: made.append(1), problem))
    assert not made
    assert isinstance(problem.error, CreekError)


def test_a_missing_or_failing_page_says_so_without_a_traceback(site, client, monkeypatch):
    missing = client().get("/nowhere")
    assert missing.status_code == 404
    assert "There is no such page" in missing.text
    monkeypatch.setattr(site.kb, "info", lambda: {}["a secret"])
    for path in "/start", "/api/info":
        failed = client().get(path)
        assert failed.status_code == 500
        assert "went wrong" in failed.text
        assert "a secret" not in failed.text
