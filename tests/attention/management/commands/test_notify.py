import resource
from random import Random

import psutil

from attention.notifier.outbox import MOST_IN_FLIGHT
from attention.status import notifier_lock, status
from chat.storage.client import redis
from tests.fixtures.waiting import wait_until
from tests.ops.serving.running import serve
from tests.people import Caller, channel_of


def test_serve_pushes_also_without_its_crons(commands, service, phone, boris, direct):
    process = serve(commands, "--no-cron", env={"TIDECHAT_PUSH_ORIGINS": service.origin})
    boris.say(direct, "hello")
    process.wait_for(lambda: phone.accepted)
    process.terminate()
    assert process.wait(60) == 0
    assert (phone.seqs[0], status().running) == (1, False)


def test_killed_at_random_it_misses_nobody_and_repeats_only_twins(spawn, service, boris):
    chance, people = Random(17), [Caller() for _ in range(8)]
    phones = [service.subscribe(one) for one in people]
    service.delay, chats, lock = 0.05, [], notifier_lock()

    def start():
        redis().delete(lock.key)  # Instead of waiting for it to expire.
        process = spawn("notify", env={"TIDECHAT_PUSH_ORIGINS": service.origin})
        process.wait_for(lock.holder)
        return process

    def requests():
        return sum(phone.requests for phone in phones)

    for _round in range(5):
        process, goal = start(), requests() + chance.choice([0, 1, 1, 12])
        for _ in range(2):
            chats.append(channel_of(boris, *people))
            boris.say(chats[-1], "@channel")
        wait_until(lambda goal=goal: requests() >= goal)
        process.kill_all()

    def all_told():
        return all({one["chat_id"] for one in phone.pushes} == set(chats) for phone in phones)

    start().wait_for(all_told)
    for phone in phones:
        received = zip(phone.pushes, phone.accepted, strict=False)
        twins = {(push["chat_id"], push["tag"], one.headers["Topic"]) for push, one in received}
        assert len(twins) == len(chats)


def test_of_two_one_works_and_the_other_takes_over(spawn, service, phone, boris, direct):
    env, lock = {"TIDECHAT_PUSH_ORIGINS": service.origin}, notifier_lock()
    first = spawn("notify", env=env)
    first.wait_for(lock.holder)
    second = spawn("notify", env=env)
    first.kill_all()
    boris.say(direct, "hello")
    second.wait_for(lambda: phone.accepted)
    assert f"process {second.pid} " in lock.holder()


def test_silent_services_cannot_use_up_its_sockets(spawn):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, before[1]))
    try:
        process = spawn("notify", env={"TIDECHAT_PUSH_ORIGINS": "none"})
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
    process.wait_for(notifier_lock().holder)
    soft, hard = psutil.Process(process.pid).rlimit(psutil.RLIMIT_NOFILE)
    assert soft >= min(hard, 6 * MOST_IN_FLIGHT)
