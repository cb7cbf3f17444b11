import asyncio
from itertools import count

import pytest

from chat.identity import credentials
from chat.live import hub, subscriber
from chat.live.audience import Listener
from chat.storage import keys
from chat.storage.client import redis


class Outlet:
    def __init__(self):
        self.closed = asyncio.get_running_loop().create_future()

    def write(self, text):
        pass

    def close(self, code):
        if not self.closed.done():
            self.closed.set_result(code)


@pytest.mark.parametrize("looks_before", [0, 1], ids=["on connecting", "later"])
def test_an_end_date_that_passes_while_it_is_checked_closes_the_socket(
    anna, monkeypatch, looks_before
):
    looks = count()

    def seconds_left(user_id):
        if next(looks) < looks_before:
            return 0.01
        redis().delete(keys.of_user(user_id, "credentials"))
        return None

    monkeypatch.setattr(credentials, "seconds_left", seconds_left)
    monkeypatch.setattr(subscriber, "listen", lambda on_subscribed, _on_events: on_subscribed())
    # The heartbeat would close the socket in the end.
    monkeypatch.setattr(hub.Hub, "_beat", lambda _hub: asyncio.sleep(0))
    credentials.add_login(anna.id, "session")

    async def close_code():
        outlet = Outlet()
        await hub.Hub().admit(Listener(credentials.Credential(anna.id, "login:session"), outlet))
        return await asyncio.wait_for(outlet.closed, 10)

    assert asyncio.run(close_code()) == hub.LOGGED_OUT
