from datetime import UTC, datetime, timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from django.core.mail import EmailMessage
from django.db import connection
from django.test.utils import CaptureQueriesContext

from attention.email import sending
from attention.rule import DAY_MS
from chat.accounts import mail
from chat.identity import presence
from chat.models import ChatMember, User
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.locks import Lock
from tests.chat.accounts.conftest import PASSWORD, logged_in, with_password
from tests.hours import off_work
from tests.mail_server import HANG_UP, mail_server
from tests.people import Caller, channel_of, direct_of

pytestmark = pytest.mark.usefixtures("outbox")


@pytest.fixture
def anna():
    return with_password(Caller("anna", email="anna@example.com"))


@pytest.fixture
def chat(anna, boris):
    return channel_of(anna, boris)


@pytest.fixture
def run(monkeypatch):
    """Sends what is due some minutes from now, and returns how many emails that was."""

    def run(minutes=6):
        monkeypatch.setattr(sending, "now_ms", lambda: now_ms() + minutes * 60_000)
        return sending.send_due()["sent"]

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


def test_a_new_address_gets_none_until_it_is_verified(anna, boris, chat, run, outbox):
    anna.put("/me/email", {"email": "typo@example.com", "current_password": PASSWORD})
    boris.say(chat, "@anna")
    assert run() == 0
    User.objects.filter(pk=anna.id).update(verified_email="typo@example.com")
    assert (run(), outbox[-1].to) == (1, ["typo@example.com"])


def test_no_email_for_other_peoples_mentions_or_old_news(anna, boris, chat, run):
    boris.say(chat, "@anna")
    assert run(minutes=DAY_MS // 60_000 + 1) == 0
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


def crowd(owner, size):
    """A channel of that many people with addresses."""
    names = [f"of{size}-{number}" for number in range(size)]
    User.objects.bulk_create(User(username=name, email=f"{name}@example.com") for name in names)
    return channel_of(owner, *User.objects.filter(username__in=names).order_by("pk"))


@pytest.mark.parametrize(
    ("answer", "is_tried_again"),
    [(b"554 looks like spam", False), (b"451 try later", True), (HANG_UP, True)],
)
def test_an_email_refused_after_data_holds_nobody_up(boris, run, settings, answer, is_tried_again):
    boris.say(crowd(boris, 3), "@channel")
    first, *others = (f"of3-{number}@example.com" for number in range(3))
    with mail_server(settings, {first: answer}) as server:
        assert run() == 2
        assert (server.delivered, server.connections) == (others, 2)
        server.after_data.clear()
        assert run() == 0
        redis().delete(*redis().keys("*:emailed"))
        assert run() == int(is_tried_again)


@pytest.mark.parametrize("text", ["@channel", "nothing for anybody"])
def test_queries_are_a_fixed_number_for_each_batch(boris, run, text):
    def queries_for(size):
        boris.say(crowd(boris, size), text)
        with CaptureQueriesContext(connection) as queries:
            assert run() == (size if "@" in text else 0)
        return len(queries)

    few, one_batch = queries_for(2), queries_for(sending.BATCH - 1)
    three_batches = queries_for(3 * sending.BATCH - 2)
    assert few == one_batch <= 8
    assert three_batches <= one_batch + 2 * 5


def test_a_run_that_is_killed_within_a_batch_repeats_no_email(anna, boris, chat, run):
    boris.say(chat, "@anna")
    assert run() == 1
    ChatMember.objects.update(emailed_seq=0)
    end_quiet(anna)
    assert run() == 0


def test_an_email_is_in_the_language_of_the_readers_browser(anna, boris, chat, outbox, run):
    logged_in(anna, accept_language="ru-RU,ru;q=0.9").get("/")
    boris.say(chat, "@anna")
    run()
    assert "сообщение" in outbox[0].subject
    assert anna.get("/me/settings")["language"] == ""


def test_a_bot_cannot_pass_for_a_person(anna, outbox, run):
    bot = Caller("helper", is_bot=True, display_name="Boris Lind")
    bot.say(direct_of(bot, anna), "hello")
    run()
    assert "from Boris Lind (a bot)" in outbox[0].body


def test_a_mention_in_a_thread_is_mailed_until_the_thread_is_read(anna, boris, chat, run):
    root = boris.say(chat, "a question")["seq"]
    anna.post(
        f"/chats/{chat}/read", {"seq": boris.say(chat, "@anna", thread=root)["seq"], "thread": root}
    )
    boris.say(chat, "no mention", thread=root)
    assert run() == 0
    boris.say(chat, "@anna again", thread=root)
    assert run() == 1


def test_a_group_at_the_level_of_mentions_mails_only_those(anna, boris, clara, run):
    group = boris.post("/chats", {"kind": "group", "members": ["anna", "clara"]})["id"]
    anna.put(f"/chats/{group}/notifications", {"level": "mentions"})
    boris.say(group, "hello")
    assert run() == 0
    boris.say(group, "@anna")
    assert run() == 1


def test_after_days_away_one_email_holds_what_is_still_unread(anna, boris, chat, outbox, run):
    until = datetime.now(UTC) + timedelta(days=3)
    anna.put("/me/status", {"text": "Holiday", "quiet": True, "until": until.isoformat()})
    direct = direct_of(anna, boris)
    for chat_id in (chat, direct, direct):
        boris.say(chat_id, "@anna")
    assert run() == run(minutes=2 * 24 * 60) == 0
    anna.post(f"/chats/{direct}/read", {"seq": 1})
    assert run(minutes=3 * 24 * 60 + 1) == 1
    assert outbox[0].subject == "2 messages for you in Tidechat"


@pytest.mark.parametrize("is_allowed", [True, False])
def test_urgent_goes_ahead_once_and_the_rest_follows(anna, boris, outbox, run, is_allowed):
    off_work(anna, hours_left=5)
    anna.patch("/me/settings", {"allow_urgent": is_allowed})
    direct = direct_of(anna, boris)
    boris.say(direct, "by the way")
    boris.say(direct, "fire", urgent=True)
    for minutes in (6, 60, 5 * 60 + 1, 5 * 60 + 20):
        run(minutes)
        redis().delete(keys.of_user(anna.id, "emailed"))
    one, two = "1 message for you in Tidechat", "2 messages for you in Tidechat"
    expected = [f"Urgent: {one}", one] if is_allowed else [f"Urgent: {two}"]
    assert [email.subject for email in outbox] == expected
