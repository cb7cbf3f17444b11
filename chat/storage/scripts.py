"""Lua scripts, each a file that is headed by its keys, arguments and result.

A line `--@include chat/storage/lua/clock.lua` stands for that file, once. Every script can use
`EVENTS`, the channel of live events, and `return refuse('reason')`, which raises `Refused`.
A backup follows what scripts write, by the hash tag of their first key, through `redis.call`.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any, Literal

from redis.exceptions import NoScriptError, ResponseError

from chat.storage.client import events_channel, is_cluster, redis

Argument = bytes | str | int
Call = tuple[Sequence[str], Sequence[Argument]]

ROOT = Path(__file__).parents[2]
INCLUDE = re.compile(r"^--@include (\S+)$", re.MULTILINE)
JOURNAL = "chat/storage/lua/journal.lua"
REFUSAL = "REFUSED "
FLAGS = {"write": "", "write_when_full": " flags=allow-oom", "read": " flags=no-writes"}


class Refused(Exception):
    """A script declined, and changed nothing."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Script:
    def __init__(self, path: str, mode: Literal["write", "write_when_full", "read"]) -> None:
        self.path = path
        self.mode = mode

    def __call__(self, keys: Sequence[str], args: Sequence[Argument] = ()) -> Any:
        source, digest = _compile(self, events_channel())
        try:
            try:
                return redis().execute_command("EVALSHA", digest, len(keys), *keys, *args)
            except NoScriptError:
                return redis().eval(source, len(keys), *keys, *args)
        except ResponseError as error:
            raise with_refusal(error) from None

    def many(self, calls: Iterable[Call]) -> list[Any]:
        """Runs the calls in one round trip, and raises the first error among them."""
        results = self.attempt_many(calls)
        for result in results:
            if isinstance(result, Exception):
                raise result
        return results

    def attempt_many(self, calls: Iterable[Call]) -> list[Any]:
        """Like `many`, but a call that fails gives its exception as its result."""
        if is_cluster():  # Its pipelines do not take scripts.
            return [self._attempt(keys, args) for keys, args in calls]
        source, digest = _compile(self, events_channel())
        pipeline = redis().pipeline(transaction=False)
        pipeline.script_load(source)
        for keys, args in calls:
            pipeline.evalsha(digest, len(keys), *keys, *args)
        return list(map(with_refusal, pipeline.execute(raise_on_error=False)[1:]))

    def _attempt(self, keys: Sequence[str], args: Sequence[Argument]) -> Any:
        try:
            return self(keys, args)
        except (Refused, ResponseError) as error:
            return error


_COMMAND = Script("chat/storage/lua/command.lua", "write_when_full")


def write_when_full(command: str, key: str, *args: Argument) -> Any:
    """Runs one small command that a Redis at its memory limit would otherwise refuse."""
    return _COMMAND([key], [command, *args])


def with_refusal(result: Any) -> Any:
    """`Refused` for the error that a script's `refuse` makes, and anything else as it is."""
    if isinstance(result, ResponseError) and str(result).startswith(REFUSAL):
        return Refused(str(result).removeprefix(REFUSAL))
    return result


@cache
def _compile(script: Script, channel: str) -> tuple[str, str]:
    source = (
        f"#!lua{FLAGS[script.mode]}\n"
        f"local EVENTS = '{channel}'\n"
        f"local function refuse(reason) return redis.error_reply('{REFUSAL}' .. reason) end\n"
        f"{'' if script.mode == 'read' else _expand(JOURNAL, set())}"
        f"{_expand(script.path, set())}"
    )
    return source, sha1(source.encode(), usedforsecurity=False).hexdigest()


def _expand(path: str, included: set[str]) -> str:
    if path in included:
        return ""
    included.add(path)
    text = (ROOT / path).read_text(encoding="utf-8")
    return INCLUDE.sub(lambda match: _expand(match[1], included), text)
