"""Our own slash commands. Each is a shortcut to an action that a menu has too."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from django.utils import formats
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from chat.accounts import status
from chat.errors import Invalid
from chat.history.record import Body
from chat.identity.actor import Actor
from chat.models import UserSettings
from chat.rooms import access, membership
from chat.rooms.actions import saved_chat, set_muted
from chat.storage.clock import from_ms
from delayed import timing
from delayed.actions import schedule, schedule_body
from delayed.store.entry import ScheduleEntry
from integrations.interactions.typed_status import read_status

MAX_TIME_WORDS = 12
_ME = re.compile(r"^(me|мне)\s+", re.IGNORECASE)
_TO = re.compile(r"^(to|that)\s+", re.IGNORECASE)


class Typed(NamedTuple):
    actor: Actor
    chat_id: int
    thread: int | None
    # What follows the command's name.
    text: str


class BuiltIn(NamedTuple):
    description: Promise
    run: Callable[[Typed], str]


def _remind(typed: Typed) -> str:
    if typed.text.startswith(("@", "#")):
        raise Invalid(_("/remind reminds only you. To write to others at a set time, use /later."))
    example = _("/remind me to call Anna tomorrow at 10")
    when, what = _time_and_rest(typed.actor, _ME.sub("", typed.text), example)
    body = Body(text=_TO.sub("", what), typed=True, author_name=_("Reminder"))
    saved_id = saved_chat(typed.actor.id).pk
    entry = schedule_body(typed.actor, saved_id, body, when, without_author=True)
    return _("You will be reminded: %(time)s.") % {"time": _due(entry)}


def _later(typed: Typed) -> str:
    when, what = _time_and_rest(typed.actor, typed.text, _("/later tomorrow 9:00 Good morning!"))
    entry = schedule(typed.actor, typed.chat_id, what, when, thread=typed.thread)
    return _("“%(text)s” will be sent: %(time)s.") % {"text": what[:60], "time": _due(entry)}


def _status(typed: Typed) -> str:
    if not typed.text:
        raise Invalid(_("Say what, as in: /status Lunch until 14:00. To remove it: /status clear"))
    if typed.text.casefold() in {"clear", "off", "сбросить", "убрать"}:
        status.clear_status(typed.actor)
        return _("Your status is cleared.")
    text, emoji, until_ms, quiet = read_status(typed.text, timing.read_as(typed.actor.id))
    until = from_ms(until_ms) if until_ms else None
    status.set_status(typed.actor, text, emoji, until, quiet=quiet)
    shown = f"{emoji} {text}".strip()
    said = [
        shown and _("Your status is “%(status)s”.") % {"status": shown},
        quiet and _("Notifications are paused."),
        until_ms and _("It ends: %(time)s.") % {"time": _local(typed.actor.id, until_ms)},
    ]
    return " ".join(part for part in said if isinstance(part, str) and part)


def _mute(typed: Typed) -> str:
    if typed.text:
        raise Invalid(_("/mute takes nothing after it. To send this as text, begin with a space."))
    muted = not access.membership(typed.actor, typed.chat_id).muted
    set_muted(typed.actor, typed.chat_id, muted=muted)
    return _("This chat is muted.") if muted else _("This chat is no longer muted.")


def _invite(typed: Typed) -> str:
    # Not at a mere space, or a full name would be taken for two other people.
    names = [name for name in re.split(r"[,;]|\s(?=@)", typed.text) if name.strip()]
    if not names:
        raise Invalid(_("Say whom to add, as in: /invite @anna @boris"))
    added = membership.add(typed.actor, typed.chat_id, *names)
    return _("Now in this chat: %(names)s.") % {"names": ", ".join(user.name for user in added)}


BUILT_IN = {
    "remind": BuiltIn(gettext_lazy("Remind yourself of something"), _remind),
    "later": BuiltIn(gettext_lazy("Send a message later"), _later),
    "status": BuiltIn(gettext_lazy("Set or clear your status"), _status),
    "mute": BuiltIn(gettext_lazy("Mute or unmute this chat"), _mute),
    "invite": BuiltIn(gettext_lazy("Add people to this chat"), _invite),
}


def _time_and_rest(actor: Actor, text: str, example: str) -> tuple[str, str]:
    """The longest time that the text begins with, or else ends with."""
    read_time = timing.read_as(actor.id)
    gaps = [found.start() for found in re.finditer(r"\s+", text)]
    # Or "tomorrow 10" would be read as the time "tomorrow" and the text "10".
    with suppress(Invalid):
        read_time(text)
        gaps = []
    starts = [(text[:gap], text[gap:]) for gap in reversed(gaps[:MAX_TIME_WORDS])]
    ends = [(text[gap:], text[:gap]) for gap in gaps[-MAX_TIME_WORDS:]]
    for when, rest in starts + ends:
        with suppress(Invalid):
            read_time(when)
            return when.strip(), rest.strip()
    raise Invalid(_("Say when and what, as in: %(example)s") % {"example": example})


def _due(entry: ScheduleEntry) -> str:
    return _local(entry.author_id, entry.due_ms)


def _local(user_id: int, ms: int) -> str:
    local = from_ms(ms).astimezone(UserSettings.of(user_id).zone)
    return formats.date_format(local, "D, j E Y, H:i")
