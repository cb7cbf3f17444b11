import time
from contextlib import closing
from threading import Event, Thread

from redis import exceptions

from chat.history import read
from delayed.delivery import shard
from delayed.delivery.tally import Tally
from delayed.delivery.ticker import Ticker
from tests.delayed.schedule import HOUR, plant
from tests.fixtures.waiting import wait_until


def test_a_sleeping_ticker_is_woken_for_a_new_first_entry_and_sends_it_no_earlier(
    anna, chat, monkeypatch
):
    monkeypatch.setattr(shard, "LONGEST_SLEEP", 3600)
    plant(anna, chat, ahead=HOUR)
    tally, stop, asleep = Tally(), Event(), Event()
    with closing(Ticker(tally, stop)) as ticker:
        thread = Thread(target=ticker.run, args=[lambda: asleep.set() or True])
        thread.start()
        try:
            assert asleep.wait(30)
            soon = plant(anna, chat, ahead=200)
            wait_until(lambda: tally.delivered, timeout=20)
        finally:
            stop.set()
            thread.join()
    assert read.page(chat).entries[-1].record.time >= soon.due_ms


def test_delivery_goes_on_while_the_server_of_the_wake_ups_is_down(anna, chat, monkeypatch):
    def unreachable():
        raise exceptions.ConnectionError

    monkeypatch.setattr("delayed.delivery.ticker.primaries", unreachable)
    plant(anna, chat)
    tally, gives_up = Tally(), time.monotonic() + 20
    with closing(Ticker(tally, Event())) as ticker:
        ticker.run(lambda: not tally.delivered, until=gives_up)
    assert tally.delivered == 1
