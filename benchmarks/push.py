"""`@channel` to 5,000 people with a device each, whose push service takes 50 ms for a push."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from threading import Thread

import httpx
import psutil
from django.db import transaction
from django.test import override_settings

from attention.push import subscriptions, vapid
from attention.status import is_running
from benchmarks import stage, wire
from benchmarks.harness import Bench, Row, percentile, seconds_of
from benchmarks.lateness import STEP_MS, UNIT, Reader
from benchmarks.push_devices import DELAY_SECONDS, Devices, devices
from benchmarks.schedulers import OURS, Chats, enqueue_ahead, running
from chat.identity import credentials
from chat.identity.credentials import Credential
from chat.models import User
from chat.storage.sessions import SessionStore
from retention import aof

SMALL = 5
SENDS = 40


def run(bench: Bench) -> Iterator[Row]:
    count = bench.size(5000, 500)
    wire.allow_sockets(2000)
    author, *members = stage.people(count + 1)
    large, small = stage.channel([author, *members]), stage.channel([author, *members[: SMALL - 1]])
    with devices(count, vapid.site_key().public) as phones:
        _subscribe(members, phones)
        aof.rewrite()
        server = stage.tidechat(bench, {"TIDECHAT_PUSH_ORIGINS": phones.origin})
        server.process.wait_for(is_running)
        address = f"http://127.0.0.1:{server.port}/api/v1"
        with httpx.Client(base_url=address, headers=stage.bearer(author), trust_env=False) as http:
            yield from _fan_out(bench, server, phones, partial(_call_everyone, http, large))
            # In turn, so that both meet the notifier's work on the large one alike.
            seconds: dict[int, list[float]] = {large: [], small: []}
            for chat_id in [large, small] * SENDS:
                seconds[chat_id].append(seconds_of(partial(_call_everyone, http, chat_id)))
                time.sleep(0.1)
    ours, peer = (statistics.median(seconds[chat_id]) * 1000 for chat_id in (large, small))
    note = f"{SENDS} sends of @channel to {count:,} people, beside the pushes that they cause"
    yield Row("push_send", ours, "ms (median)", peer, f"a channel of {SMALL}", True, note)


def _fan_out(
    bench: Bench, server: stage.Server, phones: Devices, call: Callable[[], None]
) -> Iterator[Row]:
    count, chats = len(phones.subscriptions), Chats(100)
    reader, offsets = Reader(server.port, chats), range(0, max(3000, 2 * count), STEP_MS)
    children = psutil.Process(server.process.pid).children()
    [notifier] = (one for one in children if "notify" in one.cmdline())
    seconds, cpu, quiet, meanwhile = [], [], [], []
    with running(bench, OURS, chats):
        for seq in range(1, bench.rounds + 1):
            quiet += reader.listen(enqueue_ahead(OURS, chats, offsets))
            planned, cpu_before = enqueue_ahead(OURS, chats, offsets), sum(notifier.cpu_times()[:2])
            first_ms = planned[0].due_ms
            called_at = time.monotonic() + first_ms / 1000 - time.time()
            meanwhile += reader.listen(planned, [(first_ms, Thread(target=call).start)])
            seconds.append(phones.all_told_at(seq) - called_at)
            cpu.append(sum(notifier.cpu_times()[:2]) - cpu_before)
    note = (
        f"from the send to the last of {count:,} answers, {DELAY_SECONDS * 1000:g} ms each; "
        f"worst {max(seconds):.1f} s; the notifier's CPU {statistics.median(cpu):.1f} s"
    )
    yield Row("push", statistics.median(seconds), "s", None, None, True, note, is_total=True)
    late, usual = percentile(meanwhile, 0.99), percentile(quiet, 0.99)
    note = f"{len(meanwhile):,} scheduled messages; median {percentile(meanwhile, 0.5):.1f}"
    yield Row("push_lateness", late, UNIT, usual, "without pushes", True, note)


def _call_everyone(http: httpx.Client, chat_id: int) -> None:
    body = {"text": f"@channel {stage.TEXT}"}
    http.post(f"/chats/{chat_id}/messages", json=body).raise_for_status()


@transaction.atomic
def _subscribe(members: Sequence[User], phones: Devices) -> None:
    """Each with a login, as a browser does."""
    with override_settings(TIDECHAT_PUSH_ORIGINS=[phones.origin]):
        for user, given in zip(members, phones.subscriptions, strict=True):
            session = SessionStore()
            session.create()
            credentials.add_login(user.pk, str(session.session_key))
            login = Credential(user.pk, f"login:{session.session_key}")
            subscriptions.subscribe(login, given["endpoint"], **given["keys"])
