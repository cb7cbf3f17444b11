"""Emails about missed messages. They hold no message text, which must not outlive its deletion."""

from collections import Counter, defaultdict
from contextlib import ExitStack

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from attention.email import missed
from attention.gathering import Item
from attention.rule import OLDEST_NEWS_MS
from chat.accounts import mail
from chat.history.read import Entry
from chat.identity import people, presence
from chat.identity.addresses import absolute_url
from chat.models import Chat, User
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.locks import Lock
from chat.storage.scripts import write_when_full

# After an email, what comes next is gathered for this long.
QUIET_SECONDS = 15 * 60
BATCH = 200
PAUSE = "emailed"
# Marks: the time of the last message that an email told of, so that a killed run repeats none.
# The second is for urgent ones that went ahead of others, which still wait.
TOLD, URGENT_TOLD = "emailed_until", "emailed_urgent_until"


def send_due() -> Counter[str]:
    """Counts the emails that were `sent`, `refused` for good, and `deferred` by the server.

    Raises MailFailed when the server cannot be used. The next run then takes up what is left.
    """
    outcomes: Counter[str] = Counter()
    lock, now = Lock("notices", seconds=120), now_ms()
    if not mail.is_configured() or not lock.acquire():
        return outcomes
    try:
        waited = missed.waited_until(now)
        user_ids, language = missed.user_ids_behind(waited), mail.site_language()
        for start in range(0, len(user_ids), BATCH):
            if due := _due(user_ids[start : start + BATCH]):
                outcomes.update(_serve(missed.Batch(list(due), waited, now), due, language, lock))
    finally:
        lock.release()
    return outcomes


def _due(user_ids: list[int]) -> dict[int, dict[str, int]]:
    """Those who may be mailed now, each with their marks."""
    online, pipeline = presence.online(user_ids), redis().pipeline(transaction=False)
    for user_id in user_ids:
        for name in (PAUSE, TOLD, URGENT_TOLD):
            pipeline.get(keys.of_user(user_id, name))
    found = [int(one or 0) for one in pipeline.execute()]
    return {
        user_id: {TOLD: told, URGENT_TOLD: urgent_told}
        for user_id, pause, told, urgent_told in zip(
            user_ids, found[::3], found[1::3], found[2::3], strict=True
        )
        if not pause and user_id not in online
    }


def _serve(
    batch: missed.Batch, marks: dict[int, dict[str, int]], language: str, lock: Lock
) -> list[str]:
    outcomes, server = [], None
    settled: list[User] = []
    with ExitStack() as at_the_end:
        at_the_end.callback(batch.settle, settled)
        for user in batch.members:
            told = marks[user.pk]
            items = [one for one in batch.missed_by(user) if one.entry.record.time > told[TOLD]]
            some_wait = not all(one.verdict.rings for one in items)
            news = [
                one
                for one in items
                if one.verdict.rings
                and not (
                    one.entry.record.body.urgent and one.entry.record.time <= told[URGENT_TOLD]
                )
            ]
            if news:
                if not lock.acquire():
                    break
                server = server or at_the_end.enter_context(mail.connected())
                with mail.writing_to(user, otherwise=language):
                    outcomes.append(_send(user, news, server, URGENT_TOLD if some_wait else TOLD))
                if outcomes[-1] == "deferred":
                    continue
            if not some_wait:
                settled.append(user)
    return outcomes


def _send(user: User, news: list[Item], server: mail.Server, mark: str) -> str:
    by_chat: dict[Chat, list[Entry]] = defaultdict(list)
    for item in news:
        by_chat[item.chat].append(item.entry)
    subject = ngettext(
        "%(count)d message for you in Tidechat", "%(count)d messages for you in Tidechat", len(news)
    ) % {"count": len(news)}
    if any(item.entry.record.body.urgent for item in news):
        subject = _("Urgent: %(title)s") % {"title": subject}
    footer = _("To stop these emails: %(link)s") % {"link": absolute_url(reverse("settings"))}
    parts = [_part(chat, entries) for chat, entries in by_chat.items()]
    try:
        mail.send(user.email, subject, "\n\n".join([*parts, footer]), server)
        outcome = "sent"
    except mail.MailRefused as refusal:
        outcome = "refused" if refusal.for_good else "deferred"
    if outcome != "deferred":
        latest = news[-1].entry.record.time
        write_when_full("PSETEX", keys.of_user(user.pk, mark), OLDEST_NEWS_MS, latest)
    if outcome != "refused":
        write_when_full("SETEX", keys.of_user(user.pk, PAUSE), QUIET_SECONDS, 1)
    return outcome


def _part(chat: Chat, entries: list[Entry]) -> str:
    authors = people.by_id(entry.record.author_id for entry in entries)

    def name_of(entry: Entry) -> str:
        author = authors.get(entry.record.author_id)
        name = entry.record.body.author_name or (author["name"] if author else _("Deleted account"))
        return _("%(name)s (a bot)") % {"name": name} if author and author["is_bot"] else name

    count = len(entries)
    if chat.kind == Chat.Kind.CHANNEL:
        line = ngettext(
            "%(count)d mention in #%(chat)s, from %(names)s",
            "%(count)d mentions in #%(chat)s, from %(names)s",
            count,
        )
    else:
        line = ngettext(
            "%(count)d message from %(names)s", "%(count)d messages from %(names)s", count
        )
    names = ", ".join(dict.fromkeys(map(name_of, entries)))
    link = absolute_url(f"{chat.get_absolute_url()}?at={entries[0].seq}")
    return line % {"count": count, "chat": chat.title, "names": names} + f"\n{link}"
