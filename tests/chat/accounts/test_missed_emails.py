from smtplib import SMTPRecipientsRefused

import pytest
from django.core.mail import EmailMessage

from chat.accounts import mail, missed, missed_emails
from chat.identity import presence
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.locks import Lock
from tests.people import Caller, direct_of

pytestmark = pytest.mark.usefixtures("outbox")


@pytest.fixture
def run(monkeypatch):
    """Sends what is due some minutes from now, and returns how many emails that was."""

    def run(minutes=6):
        monkeypatch.setattr(missed_emails, "now_ms", lambda: now_ms() + minutes * 60_000)
        return missed_emails.send_due()["sent"]

    return run


def end_quiet(caller):
    assert redis().delete(keys.of_user(caller.id, "emailed"))


def test_one_email_names_what_was_missed_and_holds_no_text(anna, boris, chat, outbox, run):
    direct = direct_of(anna, boris)
    boris.say(chat, "secret small talk")
    mention = boris.say(chat, "secret for @Anna")["seq"]
    boris.say(chat, "secret for @channel")
    boris.say(direct, "secret")
    assert run(minutes=4) == 0
    assert run() == 1
    [email] = outbox
    assert (email.to, email.subject) == (["anna@example.com"], "3 messages for you in Tidechat")
    assert "2 mentions in #channel" in email.body and "1 message from boris" in email.body
    assert f"https://chat.example.com/chats/{chat}?at={mention}\n" in email.body
    assert "secret" not in email.body


def test_each_message_is_announced_once_and_emails_keep_apart(anna, boris, outbox, run):
    direct = direct_of(anna, boris)
    boris.say(direct, "one")
    assert run() == 1
    boris.say(direct, "two")
    assert run() == 0
    end_quiet(anna)
    assert run() == 1
    assert outbox[1].subject == "1 message for you in Tidechat"
    end_quiet(anna)
    assert run() == 0


@pytest.mark.parametrize(
    "reason",
    [
        lambda anna, boris, chat, seq: anna.post(f"/chats/{chat}/read", {"seq": seq}),
        lambda anna, boris, chat, seq: anna.patch(f"/chats/{chat}", {"muted": True}),
        lambda anna, boris, chat, seq: anna.patch("/me/settings", {"email_notices": False}),
        lambda anna, boris, chat, seq: anna.put("/me/blocks/boris"),
        lambda anna, boris, chat, seq: anna.delete(f"/chats/{chat}/members/anna"),
        lambda anna, boris, chat, seq: boris.delete(f"/chats/{chat}/messages/{seq}"),
    ],
    ids=["read", "muted", "switched off", "blocked", "left", "deleted"],
)
def test_no_email_is_sent_once(anna, boris, chat, run, reason):
    reason(anna, boris, chat, boris.say(chat, "@anna")["seq"])
    assert run() == 0


def test_no_email_for_other_peoples_mentions_or_old_news(anna, boris, chat, run):
    boris.say(chat, "@anna")
    assert run(minutes=missed.HORIZON_MS // 60_000 + 1) == 0
    anna.say(chat, "@boris @channel")
    anna.post(f"/chats/{chat}/read", {"seq": boris.say(chat, "fine")["seq"]})
    boris.say(chat, "@boris")
    assert run() == 0


def test_somebody_who_is_online_is_told_only_after_leaving(anna, boris, chat, run):
    boris.say(chat, "@anna")
    presence.mark_online([anna.id])
    assert run() == 0
    redis().delete(keys.PRESENCE)
    assert run() == 1


def test_a_second_run_stands_aside(anna, boris, chat, run):
    boris.say(chat, "@anna")
    assert Lock("notices", seconds=60).acquire()
    assert run() == 0


def test_what_a_dead_mail_server_missed_goes_out_later(anna, boris, chat, run, monkeypatch):
    def refuse(email):
        raise ConnectionRefusedError

    boris.say(chat, "@anna")
    with monkeypatch.context() as broken:
        broken.setattr(EmailMessage, "send", refuse)
        with pytest.raises(mail.MailFailed, match="ConnectionRefusedError"):
            run()
    assert run() == 1


def test_a_bad_address_holds_nobody_up(anna, boris, chat, run, monkeypatch):
    def send(email):
        if email.to == ["anna@example.com"]:
            raise SMTPRecipientsRefused({})

    monkeypatch.setattr(EmailMessage, "send", send)
    boris.say(chat, "@anna")
    boris.say(direct_of(boris, Caller(email="other@example.com")), "hello")
    assert run() == 1
