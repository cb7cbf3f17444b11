"""What a notification says. A tab and a push carry the same one."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NotRequired

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from redis import ResponseError
from typing_extensions import TypedDict

from attention.gathering import Item
from chat.history.consistency import UNREADABLE
from chat.history.read import Place
from chat.identity import people
from chat.messages.content import author_name_of
from chat.messages.originals import originals_of, quote_of
from chat.models import Chat, User

Kind = Literal["message", "summary", "test"]

CHATS_NAMED = 5
# With the excerpt's own limit, these keep a payload far below a push service's 4 kB.
LONGEST_NAME = 60


class Unread(TypedDict):
    chat_id: int
    seq: int
    count: int


class Notification(TypedDict):
    kind: Kind
    # On a device it replaces the one with the same tag.
    tag: str
    title: str
    body: str
    url: str
    # Of the message; in a summary, of the newest. A test has none.
    chat_id: int | None
    seq: int | None
    urgent: bool
    # A summary's newest chats, each with its first unread message.
    chats: NotRequired[list[Unread]]


class Wording:
    """For one batch: a message is worded once in each language."""

    def __init__(self) -> None:
        self._said: dict[tuple[Place, str, bool], Notification] = {}

    def of(self, kind: Kind, items: Sequence[Item]) -> Notification:
        """`items` are one person's, oldest first. A burst shows its last, or last urgent, one."""
        user = items[0].user
        language = language_of(user)
        if kind == "summary":
            with translation.override(language):
                return _summary(items)
        item = max(reversed(items), key=lambda one: one.entry.record.body.urgent)
        key = (item.place, language, item.verdict.shows_text)
        if key not in self._said:
            with translation.override(language):
                self._said[key] = _message(item)
        return {**self._said[key], "tag": f"tidechat:{user.pk}:{item.chat.pk}"}


def of_test(user: User) -> Notification:
    with translation.override(language_of(user)):
        body = _("This is a test. Notifications reach this device.")
    return Notification(
        kind="test",
        tag=f"tidechat:{user.pk}:test",
        title="Tidechat",
        body=body,
        url="/settings/notifications",
        chat_id=None,
        seq=None,
        urgent=False,
    )


def language_of(user: User) -> str:
    chosen = getattr(user, "settings", None)
    return (chosen and (chosen.language or chosen.browser_language)) or settings.LANGUAGE_CODE


def _message(item: Item) -> Notification:
    place, is_urgent, title = item.place, item.entry.record.body.urgent, _author(item)
    if item.chat.kind in {Chat.Kind.CHANNEL, Chat.Kind.GROUP}:
        title = " · ".join(filter(None, [title, _title(item.chat)]))
    return Notification(
        kind="message",
        tag="",
        title=_("Urgent: %(title)s") % {"title": title} if is_urgent else title,
        body=(item.verdict.shows_text and _excerpt(item)) or _("New message"),
        url=_link(*place),
        chat_id=place.chat_id,
        seq=place.seq,
        urgent=is_urgent,
    )


def _excerpt(item: Item) -> str:
    """As a quote would show it. A damaged original must not hold up everybody's notifications."""
    originals = {item.place: item.entry}
    if item.entry.record.body.forward:
        with suppress(ResponseError, *UNREADABLE):
            originals |= originals_of([(item.chat.pk, item.entry)])
    return quote_of(item.place, originals, {})["text"]


def _summary(items: Sequence[Item]) -> Notification:
    counts = Counter(item.chat.pk for item in items)
    firsts = list({item.chat.pk: item for item in reversed(items)}.values())[:CHATS_NAMED]
    parts = [f"{_source(item)} ({counts[item.chat.pk]})" for item in firsts]
    title = ngettext(
        "%(count)d message while you were away",
        "%(count)d messages while you were away",
        len(items),
    )
    return Notification(
        kind="summary",
        tag=f"tidechat:{items[0].user.pk}:summary",
        title=title % {"count": len(items)},
        body=", ".join(parts + ["…"] * (len(counts) > CHATS_NAMED)),
        url=_link(*firsts[0].place) if len(counts) == 1 else "/",
        chat_id=items[-1].chat.pk,
        seq=items[-1].entry.seq,
        urgent=False,
        chats=[
            Unread(chat_id=one.chat.pk, seq=one.entry.seq, count=counts[one.chat.pk])
            for one in firsts
        ],
    )


def _source(item: Item) -> str:
    return _author(item) if item.chat.has_fixed_members else _title(item.chat)


def _title(chat: Chat) -> str:
    return chat.title[:LONGEST_NAME] or _("Group")


def _author(item: Item) -> str:
    record = item.entry.record
    author = people.by_id([record.author_id]).get(record.author_id)
    name = author_name_of(record, author)[:LONGEST_NAME]
    if author and author["is_bot"]:
        return _("%(name)s (a bot)") % {"name": name}
    return name or (_("Reminder") if item.chat.kind == Chat.Kind.SAVED else "")


def _link(chat_id: int, seq: int) -> str:
    return f"/chats/{chat_id}?at={seq}"
