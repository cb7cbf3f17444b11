import re
import shlex
import subprocess
from contextlib import suppress

import pytest
from hiredis import pack_command

from chat.history.consistency import first_fault
from ops.doctor.servers import power_cuts
from ops.servers.redis import Redis
from ops.servers.redis_tail import cut_if_torn
from ops.servers.server import ServerError
from tests.people import Caller, channel_of

MULTI, EXEC = pack_command(("MULTI",)), pack_command(("EXEC",))
WRITE = MULTI + pack_command(("RPUSH", "list", b"\0\r\n$3\r\n*")) + EXEC

# Each gives what a power cut leaves of two transactions.
TEARS = {
    "inside MULTI": lambda two: two[: two.rindex(MULTI) + 6],
    "after MULTI": lambda two: two[: two.rindex(MULTI) + len(MULTI)],
    "inside a length": lambda two: two[: two.rindex(b"RPUSH\r\n$") + 9],
    "inside the text": lambda two: two[: two.rindex(b"torn 2") + 2],
    "between commands": lambda two: two[: two.index(b"\r\n*", two.rindex(b"torn 2")) + 2],
    "before EXEC": lambda two: two[: two.rindex(EXEC)],
    "before the last byte": lambda two: two[:-1],
    "in the write before": lambda two: two[: two.index(EXEC) + 7],
    "zeros in place of the end": lambda two: two[:-300] + bytes(300),
    "zeros after the end": lambda two: two + bytes(4096),
}


def test_after_any_tear_history_carries_on_through_two_restarts(bare, settings, capsys):
    redis = Redis(bare.start("redis").data_dir)
    settings.REDIS_URL = redis.url
    anna = Caller()
    chat, file, expected = channel_of(anna), redis.file_in_use(), []

    def say(text):
        expected.append(text)
        assert anna.say(chat, text)["seq"] == len(expected)

    for name, tear in TEARS.items():
        say(f"synced {name}")
        synced = file.read_bytes()
        anna.say(chat, "torn 1")
        anna.say(chat, "torn 2")
        with bare.down("redis"):
            left = tear(file.read_bytes()[len(synced) :])
            file.write_bytes(synced + left)
        expected += ["torn 1", "torn 2"][: left.count(EXEC)]

        kept = re.search(r"are kept in (.+)\.$", capsys.readouterr().err, re.MULTILINE)[1]
        assert (redis.cut_tails / kept).read_bytes() == left.rpartition(EXEC)[2]
        for text in "one", "two", "regretted":
            say(text)
        anna.delete(f"/chats/{chat}/messages/{len(expected)}")
        expected[-1] = ""
        for _ in range(2):
            bare.restart("redis")
            assert anna.texts(chat, "limit=200") == expected, name
        assert first_fault(chat) is None

    settings.DATA_DIR = bare.data_dir
    assert power_cuts().level == "warning" and kept in power_cuts().text


@pytest.mark.parametrize("filler", [b"", bytes(100), b"an old block of the disk\r\n"])
def test_a_tear_at_any_byte_leaves_the_whole_writes(tmp_path, filler):
    file = tmp_path / "incr.aof"
    for length in range(0 if filler else 1, len(WRITE)):
        file.write_bytes(WRITE + WRITE[:length] + filler)
        assert cut_if_torn(file, tmp_path / "kept")
        assert file.read_bytes() == WRITE
    assert cut_if_torn(file, tmp_path / "kept") is None


def test_no_wrong_byte_before_the_last_write_is_cut_away(tmp_path):
    file, refused = tmp_path / "incr.aof", 0
    for place in range(len(WRITE)):
        for wrong in b"\0", b"9":
            damaged = WRITE[:place] + wrong + WRITE[place + 1 :] + WRITE
            file.write_bytes(damaged)
            refused += 1
            with suppress(ServerError):
                assert cut_if_torn(file, tmp_path / "kept") is None
                refused -= 1
            assert file.read_bytes() == damaged
    assert refused > len(WRITE)


@pytest.mark.parametrize(
    "middle",
    [bytes(4096), WRITE.replace(b"$4\r\nlist", b"$4000\r\nlist"), WRITE.removesuffix(EXEC)],
    ids=["a hole", "a length that reaches past the end", "a transaction left open"],
)
def test_damage_in_the_middle_stops_redis_with_instructions_that_work(bare, middle):
    bare.start("redis").stop()
    file = Redis(bare.data_dir).file_in_use()
    file.write_bytes(WRITE + middle + WRITE)

    with pytest.raises(ServerError, match=r"is damaged after byte \d+.*Restore a backup") as stop:
        bare.start("redis")
    assert file.read_bytes() == WRITE + middle + WRITE

    fix = re.search(r"`(.+)`", str(stop.value))[1]
    subprocess.run(shlex.split(fix), input=b"y\n", capture_output=True, check=True)
    assert bare.start("redis").redis().llen("list") == 1


def test_doctor_quotes_what_redis_stopped_at(bare):
    bare.start("redis").stop()
    redis = Redis(bare.data_dir)
    redis.file_in_use().write_bytes(WRITE.replace(b"RPUSH", b"RPUSX") + WRITE)
    with redis.log.open("a") as log:
        log.write("1:M 01 Jan 2026 00:00:00.000 # Error of long ago\n")

    said = bare.manage("doctor", env={"REDIS_URL": ""}, check=False).err.splitlines()[-1]
    assert "starts: Unknown command 'RPUSX'" in said and "Restore a backup" in said
