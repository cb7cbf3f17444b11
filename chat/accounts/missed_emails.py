"""Emails about missed messages. They hold no message text, which must not outlive its deletion."""

from collections import Counter
from smtplib import SMTPRecipientsRefused

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chat.accounts import mail, missed
from chat.history.read import Entry
from chat.identity import people, presence
from chat.identity.addresses import absolute_url
from chat.models import Chat, ChatMember, User
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.locks import Lock
from chat.storage.scripts import write_when_full

# After an email, what comes next is gathered for this long.
QUIET_SECONDS = 15 * 60


def send_due() -> Counter[str]:
    """Counts the emails that were `sent`, and those whose address was `refused`.

    Raises MailFailed when the server cannot be used. The next run then takes up what is left.
    """
    outcomes: Counter[str] = Counter()
    lock, now = Lock("notices", seconds=120), now_ms()
    if not mail.is_configured() or not lock.acquire():
        return outcomes
    try:
        waiting = missed.stretches(now)
        online = presence.online([user.pk for user in waiting])
        for user, stretches in waiting.items():
            if user.pk in online or redis().exists(_quiet_key(user)):
                continue
            if not lock.acquire():
                break
            if news := list(missed.missed(user, stretches, now)):
                outcomes[_send(user, news)] += 1
            for member, last_seq in stretches:
                member.emailed_seq = last_seq
            ChatMember.objects.bulk_update([one.member for one in stretches], ["emailed_seq"])
    finally:
        lock.release()
    return outcomes


def _send(user: User, news: list[tuple[Chat, list[Entry]]]) -> str:
    with mail.writing_to(user):
        count = sum(len(entries) for _chat, entries in news)
        subject = ngettext(
            "%(count)d message for you in Tidechat", "%(count)d messages for you in Tidechat", count
        ) % {"count": count}
        footer = _("To stop these emails: %(link)s") % {"link": absolute_url(reverse("settings"))}
        try:
            mail.send(user.email, subject, "\n\n".join([*(_part(*one) for one in news), footer]))
        except mail.MailFailed as failure:
            # Trying a bad address again would hold up everyone after it.
            if isinstance(failure.__cause__, SMTPRecipientsRefused):
                return "refused"
            raise
    write_when_full("SETEX", _quiet_key(user), QUIET_SECONDS, 1)
    return "sent"


def _part(chat: Chat, entries: list[Entry]) -> str:
    authors = people.by_id(entry.record.author_id for entry in entries)

    def name_of(entry: Entry) -> str:
        author = authors.get(entry.record.author_id)
        return entry.record.body.author_name or (author["name"] if author else _("Deleted account"))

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


def _quiet_key(user: User) -> str:
    return keys.of_user(user.pk, "emailed")
