"""Cuts off the unfinished write that a power cut leaves at the end of Redis's append-only file."""

import mmap
import os
import re
import shlex
import subprocess
import time
from pathlib import Path

from chat.files import durable
from ops.servers.programs import REDIS, ServerError

MANIFEST = "appendonly.aof.manifest"
CHECKER = "redis-check-aof"
COMMAND = re.compile(rb"\*(\d{1,9})\r\n\$\d{1,2}\r\n([A-Za-z]+)\r\n")
ARGUMENT = re.compile(rb"\$(\d{1,12})\r\n")


def cut_if_torn(file: Path, keep_in: Path) -> str | None:
    """Says what it has cut. Raises `ServerError`, and changes nothing, for any other damage."""
    sound, size = _sound_bytes(file), file.stat().st_size
    if sound == size:
        return None
    with file.open("r+b") as opened:
        with mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as content:
            if not _is_last_write(content, sound):
                raise ServerError(
                    f"{file} is damaged after byte {sound:,} of {size:,}, and later writes follow. "
                    f"{advice(file.parent)}"
                )
            keep_in.mkdir(exist_ok=True)
            kept = keep_in / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{file.name}-from-{sound}"
            with durable.new_file(kept) as copy:
                copy.write(content[sound:])
        opened.truncate(sound)
        os.fsync(opened.fileno())
    return (
        "Redis's append-only file ended in an unfinished write, as after a power cut. Repaired: "
        f"its last {size - sound:,} bytes were cut off, and are kept in {kept}."
    )


def advice(directory: Path) -> str:
    fix = shlex.join([REDIS.path(CHECKER), "--fix", str(directory / MANIFEST)])
    return (
        "Nothing was cut. Restore a backup into a new TIDECHAT_DATA_DIR; or, to give up all that "
        f"was written after the damage, keep a copy of {directory} and run `{fix}`."
    )


def _sound_bytes(file: Path) -> int:
    """How far the file holds whole commands and whole transactions."""
    check = subprocess.run([REDIS.path(CHECKER), file], capture_output=True, check=False)
    if check.returncode == 0:
        return file.stat().st_size
    if found := re.search(rb"ok_up_to=(\d+)", check.stdout):
        return int(found[1])
    raise ServerError(f"{file} is damaged: {CHECKER} cannot read it. {advice(file.parent)}")


def _is_last_write(content: mmap.mmap, start: int) -> bool:
    """Whether no command follows the break, be that the file's end, zeros or other bytes."""
    position = start
    while (command := COMMAND.match(content, position)) and (end := _end_of(command, content)):
        if position > start and command[2].upper() in (b"MULTI", b"EXEC"):
            return False
        position = end
    return COMMAND.search(content, position + 1) is None


def _end_of(command: re.Match[bytes], content: mmap.mmap) -> int | None:
    position = command.end()
    for _ in range(int(command[1]) - 1):
        if not (argument := ARGUMENT.match(content, position)):
            return None
        position = argument.end() + int(argument[1]) + 2
        if content[position - 2 : position] != b"\r\n":
            return None
    return position
