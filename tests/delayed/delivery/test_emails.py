from tests.delayed.schedule import plant, run_once
from tests.people import Caller, channel_of


def test_an_author_gets_one_email_about_their_failures_without_the_text(settings, mailoutbox):
    settings.EMAIL_URL = "memorymail://"
    owner, leaver, quiet = (Caller(name, email=f"{name}@example.org") for name in "abc")
    quiet.patch("/me/settings", {"email_notices": False})
    chat = channel_of(owner, leaver, quiet)
    for author in (owner, leaver, leaver, quiet):
        plant(author, chat, "a secret")
    for author in (leaver, quiet):
        author.delete(f"/chats/{chat}/members/{author.username}")
    run_once()
    run_once()
    (email,) = mailoutbox
    assert (email.to, email.subject) == (["b@example.org"], "2 scheduled messages were not sent")
    assert email.body.endswith("/scheduled")
    assert "secret" not in email.body
