"""Emails about missed messages. They hold no message text, which must not outlive its deletion."""

from collections import Counter
from contextlib import ExitStack

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chat.accounts import mail, missed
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

News = list[tuple[Chat, list[Entry]]]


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


def _due(user_ids: list[int]) -> dict[int, int]:
    """Those who may be mailed now, each with the time of the last message that they were told of.

    That time keeps a run that was killed within a batch from being repeated.
    """
    online, pipeline = presence.online(user_ids), redis().pipeline(transaction=False)
    for user_id in user_ids:
        pipeline.get(_quiet_key(user_id))
        pipeline.get(_told_key(user_id))
    found = pipeline.execute()
    return {
        user_id: int(told or 0)
        for user_id, quiet, told in zip(user_ids, found[::2], found[1::2], strict=True)
        if not quiet and user_id not in online
    }


def _serve(batch: missed.Batch, told: dict[int, int], language: str, lock: Lock) -> list[str]:
    outcomes, server = [], None
    settled: list[User] = []
    with ExitStack() as at_the_end:
        at_the_end.callback(batch.settle, settled)
        for user in batch.members:
            if news := list(batch.missed_by(user, told[user.pk])):
                if not lock.acquire():
                    break
                server = server or at_the_end.enter_context(mail.connected())
                with mail.writing_to(user, otherwise=language):
                    outcomes.append(_send(user, news, server))
                if outcomes[-1] == "deferred":
                    continue
            settled.append(user)
    return outcomes


def _send(user: User, news: News, server: mail.Server) -> str:
    count = sum(len(entries) for _chat, entries in news)
    subject = ngettext(
        "%(count)d message for you in Tidechat", "%(count)d messages for you in Tidechat", count
    ) % {"count": count}
    footer = _("To stop these emails: %(link)s") % {"link": absolute_url(reverse("settings"))}
    try:
        mail.send(
            user.email, subject, "\n\n".join([*(_part(*one) for one in news), footer]), server
        )
    except mail.MailRefused as refusal:
        if refusal.for_good:
            return "refused"
        outcome = "deferred"
    else:
        outcome, latest = "sent", max(entries[-1].record.sent_at for _chat, entries in news)
        write_when_full("PSETEX", _told_key(user.pk), missed.HORIZON_MS, latest)
    write_when_full("SETEX", _quiet_key(user.pk), QUIET_SECONDS, 1)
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


def _quiet_key(user_id: int) -> str:
    return keys.of_user(user_id, "emailed")


def _told_key(user_id: int) -> str:
    return keys.of_user(user_id, "emailed_until")
