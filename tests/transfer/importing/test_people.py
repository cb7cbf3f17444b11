import pytest
from django.core.management import CommandError

from chat.factories import UserFactory
from chat.models import User
from tests.transfer.commands import import_slack, messages_in
from tests.transfer.exports import said, slack_user


def test_a_new_account_has_no_password_and_no_rights(tmp_path):
    users = [slack_user("U1", "anna", is_admin=True), slack_user("U2", "boris", deleted=True)]
    import_slack(tmp_path, [], users=users)
    anna, boris = User.objects.order_by("pk")
    assert (anna.name, anna.email, anna.settings.time_zone) == (
        "Anna Example",
        "anna@example.com",
        "Europe/Berlin",
    )
    assert not (anna.has_usable_password() or anna.is_staff or boris.is_active)


def test_an_import_vouches_for_the_exports_addresses_and_for_no_other(tmp_path):
    users = [slack_user("U1", "anna"), slack_user("U2", "boris")]
    import_slack(tmp_path, [], users=users)
    assert [user.email_verified for user in User.objects.all()] == [True, True]

    User.objects.update(verified_email="")  # As after claiming them in release 1.0.
    User.objects.filter(username="boris").update(email="boss@example.com")
    import_slack(tmp_path, [], users=users)
    assert [user.email_verified for user in User.objects.order_by("pk")] == [True, False]


def test_a_clash_never_merges_two_people(tmp_path):
    here = UserFactory(username="ANNA", email="anna@example.com")
    report = import_slack(tmp_path, [said(0, "I am <@U1>")])
    assert report["renamed"] == [{"id": "U1", "wanted": "anna", "username": "anna-2"}]
    (message,) = messages_in(report["chats"][0])
    assert (message["author"], message["text"]) == ("anna-2", "I am @anna-2")
    assert not here.memberships.exists()
    with pytest.raises(CommandError, match="already been imported as anna-2"):
        import_slack(tmp_path, [], "--map", "U1=anna")


def test_any_name_becomes_a_valid_username(tmp_path):
    names = ["channel", "_a b_", "🎉", "🎈", "x" * 300, "José", "jose"]
    import_slack(tmp_path, [], users=[slack_user(f"U{n}", name) for n, name in enumerate(names, 1)])
    users = User.objects.order_by("pk")
    for user in users:
        user.full_clean()
    assert [user.username for user in users][:6] == [
        "channel-2",
        "a.b",
        "user",
        "user-2",
        "x" * 56,
        "José",
    ]
    assert len(users) == len(names)
