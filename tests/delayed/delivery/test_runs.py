from threading import Event, Thread

from chat.storage.locks import Lock
from delayed.delivery import heartbeat, runs
from delayed.delivery.runs import Run
from delayed.status import status
from tests.delayed.schedule import listed, plant, schedule, texts_in
from tests.fixtures.waiting import wait_until
from tests.people import Caller, channel_of


def test_a_cron_run_covers_until_the_next_one_has_the_lock(anna, chat):
    run, next_run = Run(Event()), Lock("delayed:tick", seconds=600)
    thread = Thread(target=run.cron, args=[0.05, 600])
    thread.start()
    try:
        wait_until(lambda: heartbeat.read().last_ms and not next_run.holder())
        plant(anna, chat)
        wait_until(lambda: run.tally.delivered)
        assert next_run.acquire()
        wait_until(lambda: not thread.is_alive())
    finally:
        run.stop.set()
        thread.join()
    assert run.tally.archived == 1


def test_a_cron_run_waits_longer_for_a_holder_that_is_about_to_end(monkeypatch):
    monkeypatch.setattr(runs, "PATIENCE_SECONDS", 0)
    holder = Lock("delayed:tick", seconds=600)
    holder.acquire()
    heartbeat.begin(50)
    surplus = Run(Event())
    surplus.cron(60, 30)
    assert surplus.tally.held_by == holder.owner

    heartbeat.begin(25)
    successor = Run(Event())
    thread = Thread(target=successor.cron, args=[60, 30])
    thread.start()
    try:
        thread.join(0.6)
        holder.release()
        wait_until(lambda: holder.holder() == successor.lock.owner, timeout=20)
    finally:
        successor.stop.set()
        thread.join()


def test_all_of_it_works_on_a_cluster(on_cluster):
    author = Caller()
    chats = [channel_of(author) for _ in range(4)]
    run = Run(Event())
    thread = Thread(target=run.forever)
    thread.start()
    try:
        for chat in chats:
            plant(author, chat, ahead=100, repeat="FREQ=DAILY")
            author.delete(f"/delayed/{schedule(author, chat)['id']}")
        wait_until(lambda: run.tally.archived == 4)
    finally:
        run.stop.set()
        thread.join()
    assert [texts_in(chat) for chat in chats] == [["due"]] * 4
    assert len(listed(author)) == len(author.get("/delayed/sent")["sent"]) == status().pending == 4
    author.delete(f"/chats/{chats[0]}")
    assert status().pending == 3
