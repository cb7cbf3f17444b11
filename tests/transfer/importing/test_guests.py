import json

import pytest

from chat.factories import ChatFactory
from chat.models import ChatMember, User
from chat.rooms.membership import enrol
from tests.transfer.commands import import_slack, run
from tests.transfer.exports import said, slack_user

AS_MEMBERS = [slack_user("U1", "anna"), slack_user("U2", "boris")]
WITH_A_GUEST = [slack_user("U1", "anna", is_restricted=True), slack_user("U2", "boris")]


def guests():
    return list(User.objects.filter(is_guest=True).values_list("username", flat=True))


@pytest.mark.parametrize("mark", ["is_restricted", "is_ultra_restricted", "is_stranger"])
def test_slacks_guests_are_guests_and_own_no_channel(tmp_path, mark):
    users = [slack_user("U1", "anna", **{mark: True}), slack_user("U2", "boris", **{mark: None})]
    assert import_slack(tmp_path, [], "--dry-run", users=users)["guests"] == ["anna"]
    assert "only the chats that they are in: anna." in run("import_slack", tmp_path)
    assert guests() == ["anna"]
    assert not ChatMember.objects.exclude(role="member").exists()


def test_somebody_from_another_workspace_is_a_guest(tmp_path):
    message = said(0, "hello", "U9", user_profile={"name": "visitor"})
    assert import_slack(tmp_path, [message])["guests"] == guests() == ["visitor"]


def test_running_it_again_names_guests_who_were_imported_as_members(tmp_path):
    import_slack(tmp_path, [], users=AS_MEMBERS)
    enrol(ChatFactory(title="finance").pk, [User.objects.get(username="anna").pk])

    report = import_slack(tmp_path, [], users=WITH_A_GUEST)
    assert (report["guests_who_are_members"], guests()) == (["anna"], [])
    assert "anna is in channels that no import put them in: #finance." in report["notes"]
    assert any("anna" in note and "--make-guests" in note for note in report["notes"])

    import_slack(tmp_path, [], "--make-guests", "--dry-run", users=WITH_A_GUEST)
    assert guests() == []
    report = import_slack(tmp_path, [], "--make-guests", users=WITH_A_GUEST)
    assert (report["guests"], report["guests_who_are_members"]) == (guests(), []) == (["anna"], [])
    assert ChatMember.objects.get(role="owner").user.username == "boris"


def test_an_administrator_is_named_and_left_alone(tmp_path):
    import_slack(tmp_path, [], users=AS_MEMBERS)
    User.objects.filter(username="anna").update(is_staff=True)
    report = import_slack(tmp_path, [], "--make-guests", users=WITH_A_GUEST)
    assert (report["guests_who_are_members"], guests()) == (["anna"], [])


def test_a_guests_end_date_comes_along_and_goes_out_again(tmp_path):
    guest = slack_user("U1", "anna", is_restricted=True)
    guest["profile"]["guest_expiration_ts"] = 4_000_000_000
    import_slack(tmp_path / "in", [], users=[guest, slack_user("U2", "boris")])
    run("export_slack", tmp_path / "out")
    anna, boris = json.loads((tmp_path / "out" / "users.json").read_text())
    assert (anna["is_restricted"], boris["is_restricted"]) == (True, False)
    assert anna["profile"]["guest_expiration_ts"] == 4_000_000_000
