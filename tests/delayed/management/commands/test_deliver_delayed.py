import random
import signal
import time
from collections import defaultdict

from chat.history import read
from chat.storage.client import redis
from chat.storage.clock import now_ms, to_ms
from chat.storage.locks import Lock
from delayed import demo
from delayed.delivery import heartbeat
from delayed.models import ArchivedMessage
from delayed.status import status
from delayed.store import writing
from delayed.store.keys import all_shards
from tests.delayed.schedule import HOUR, draft, plant, run_once, texts_in
from tests.fixtures.waiting import wait_until
from tests.people import channel_of


def ticking_process():
    holder = Lock("delayed:tick", seconds=1).holder()
    return holder and int(holder.split()[1])


def spawn_until_ticking(spawn, *args):
    process = spawn("deliver_delayed", "--json", *args)
    process.wait_for(lambda: ticking_process() == process.pid)
    return process


def test_2000_messages_arrive_once_and_on_their_second_through_cron_runs(spawn):
    """A cron minute is four seconds here. Each run is started before the last one has ended."""
    chat, authors = demo.create_channel(2000)
    phases = ("--tick-seconds=4", "--archive-seconds=60")
    runs = [spawn_until_ticking(spawn, *phases)]
    demo.schedule_messages(
        chat, authors, count=2000, spread_seconds=9, seed=1, advance=lambda _: None
    )
    while status().pending:
        wait_until(lambda: heartbeat.read().ends_ms - now_ms() < 1000)
        runs.append(spawn_until_ticking(spawn, *phases))
        wait_until(lambda: heartbeat.read().ends_ms - now_ms() > 1000)
    runs[-1].terminate()

    assert [run.wait(60) for run in runs] == [0] * len(runs)
    counts = [run.json()["delivered"] for run in runs]
    assert sum(counts) == 2000 > max(counts)
    assert [int(text.split()[2]) for text in texts_in(chat.pk)] == list(range(1, 2001))
    assert runs[0].json()["archived"] > 0
    run_once()
    arrived = {entry.seq: entry.record.time for entry in read.scan(chat.pk)}
    late = [arrived[row.seq] - to_ms(row.due_at) for row in ArchivedMessage.objects.all()]
    assert (len(late), min(late) >= 0, max(late) < 1000) == (2000, True, True)


def test_a_lone_cron_run_ticks_archives_and_ends(manage, anna, chat):
    plant(anna, chat)
    plant(anna, chat, ahead=HOUR)
    run = manage("deliver_delayed", "--tick-seconds=0.5", "--archive-seconds=3")
    assert run.out == "Delivered 1, failed 0, archived 1.\n"
    assert ticking_process() is None


def test_beside_a_service_cron_is_surplus_once_works_and_a_standby_takes_over(spawn, anna, chat):
    service = spawn_until_ticking(spawn, "--forever")
    surplus, standby = spawn("deliver_delayed"), spawn("deliver_delayed", "--forever", "--json")
    assert surplus.wait(60) == 0
    assert f"being run by process {service.pid}" in surplus.out

    service.send_signal(signal.SIGSTOP)
    plant(anna, chat, "by --once")
    assert (run_once().delivered, texts_in(chat)) == (1, ["by --once"])

    service.kill()
    plant(anna, chat, "by the standby")
    standby.wait_for(lambda: ArchivedMessage.objects.count() == 2)
    standby.terminate()
    assert (standby.wait(30), standby.json()["delivered"], ticking_process()) == (0, 1, None)


def test_without_redis_it_fails_with_the_cause(manage, tmp_path):
    env = {"REDIS_URL": f"unix://{tmp_path}/absent.sock"}
    run = manage("deliver_delayed", "--once", env=env, check=False)
    assert run.returncode != 0
    assert "Redis is not available" in run.err
    assert "Traceback" not in run.err


def test_killed_processes_and_a_redis_restart_lose_and_repeat_nothing(commands, anna):
    total, kills, rng = 20_000, 5, random.Random(20_000)
    chats = [channel_of(anna) for _ in range(24)]
    workers = [commands.spawn("deliver_delayed", "--forever") for _ in range(3)]
    wait_until(ticking_process)
    # Bursts, so that a kill is likely to land in the middle of a batch.
    start = now_ms() + 1500
    dues = [start + 400 * rng.randrange(20) + rng.randrange(3) for _ in range(total)]
    drafts = [draft(anna, rng.choice(chats), str(n), due) for n, due in enumerate(dues)]
    writing.add(drafts)

    def pending():
        return sum(redis().zcard(shard.schedule) for shard in all_shards())

    for kill, mark in enumerate(sorted(rng.sample(range(total // 4, total), kills), reverse=True)):
        deadline = time.monotonic() + 90
        while pending() > mark:
            assert time.monotonic() < deadline
        # The one that is ticking, and on occasion one that stands by or archives.
        victims = {ticking_process(), rng.choice(workers).pid if kill % 2 else None}
        for place, worker in enumerate(workers):
            if worker.pid in victims:
                worker.kill_all()
                workers[place] = commands.spawn("deliver_delayed", "--forever")
        redis().delete(Lock("delayed:tick", seconds=1).key)  # Spares the wait for its expiry.
        if kill == 1:
            commands.restart("redis")
    wait_until(lambda: not (now := status()).pending and not now.unarchived, timeout=120)

    expected = defaultdict(list)
    for entry in sorted(drafts, key=lambda entry: entry.due_ms):
        expected[entry.chat_id].append(entry.body.text)
    assert {chat: texts_in(chat) for chat in chats} == expected
    rows = list(ArchivedMessage.objects.values_list("chat_id", "seq", "entry_id"))
    assert len({row[:2] for row in rows}) == len({row[2] for row in rows}) == len(rows) == total
    assert [worker.poll() for worker in workers] == [None] * 3
