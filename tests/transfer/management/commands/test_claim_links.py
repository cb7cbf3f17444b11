import csv

import pytest
from django.core.management import CommandError

from chat.accounts import passwords
from chat.factories import UserFactory
from chat.models import UserSettings
from tests.transfer.commands import import_slack, result_of
from tests.transfer.exports import slack_user


@pytest.fixture(autouse=True)
def imported(tmp_path):
    users = [
        slack_user("U1", "anna"),
        slack_user("U2", "boris", profile={"real_name": "=1+1"}),
        slack_user("U3", "gone", deleted=True),
        slack_user("U4", "robot", is_bot=True),
    ]
    UserFactory(username="local")
    import_slack(tmp_path / "export", [], users=users)


def claim(link):
    return passwords.set_by_link(link.rstrip("/").rpartition("/")[2], "a long new password")


def test_the_csv_has_a_working_link_for_each_person(tmp_path, client):
    path = tmp_path / "links.csv"
    result_of("claim_links", "--csv", path)
    anna, boris = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert (boris["name"], path.stat().st_mode & 0o777) == ("'=1+1", 0o600)
    client.force_login(claim(anna["link"]))
    assert [chat["title"] for chat in client.get("/api/v1/chats").json()["chats"]] == ["general"]
    assert result_of("claim_links", "--csv", tmp_path / "rest.csv")["unclaimed"] == 1
    with pytest.raises(CommandError, match="File exists"):
        result_of("claim_links", "--csv", path)


def test_links_go_out_by_email(settings, mailoutbox):
    with pytest.raises(CommandError, match="EMAIL_URL"):
        result_of("claim_links", "--email")
    settings.EMAIL_URL = "memorymail://"
    result = result_of("claim_links", "--email")
    assert (result["mailed"], result["not_mailed"]) == (1, {"boris": "no email address"})
    (mail,) = mailoutbox
    assert mail.to == ["anna@example.com"]
    assert claim(mail.body.split()[-1]).username == "anna"


def test_it_gives_no_link_to_an_account_that_was_not_imported(tmp_path):
    with pytest.raises(CommandError, match="local is not an imported account"):
        result_of("claim_links", "local", "--csv", tmp_path / "links.csv")


def test_emails_are_in_the_administrators_language_unless_told(settings, mailoutbox):
    settings.EMAIL_URL = "memorymail://"
    UserSettings.objects.create(user=UserFactory(is_staff=True), browser_language="ru")
    result_of("claim_links", "--email")
    result_of("claim_links", "--email", "--language", "en")
    assert [mail.subject.isascii() for mail in mailoutbox] == [False, True]
