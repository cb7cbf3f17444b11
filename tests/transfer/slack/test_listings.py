import pytest

from chat.models import Chat, User
from tests.transfer.commands import import_slack, result_of, texts_in
from tests.transfer.exports import as_zip, said, slack_user


def channel(channel_id, name, *members):
    return {"id": channel_id, "name": name, "members": list(members)}


TEAMS = {
    "teams/Sales/users.json": [slack_user("W1", "anna")],
    "teams/Sales/channels.json": [channel("C1", "general", "W1"), channel("C3", "both", "W1")],
    "teams/Sales/general/2020-09-13.json": [said(0, "sales", "W1")],
    "teams/Sales/both/2020-09-14.json": [said(9, "second", "W1")],
    "teams/Labs/users.json": [slack_user("W1", "anna"), slack_user("W2", "boris")],
    "teams/Labs/channels.json": [channel("C2", "general", "W2"), channel("C3", "both", "W2")],
    "teams/Labs/groups.json": [channel("C4", "secret", "W2")],
    "teams/Labs/general/2020-09-13.json": [said(0, "labs", "W2")],
    "teams/Labs/secret/2020-09-13.json": [said(0, "hush", "W2")],
    "both/2020-09-13.json": [said(0, "first", "W2")],
}
ORGANISATION = {
    "org_users.json": [slack_user("W1", "anna"), slack_user("W3", "cleo")],
    "dms.json": [{"id": "D1", "members": ["W1", "W3"]}],
    "D1/2020-09-13.json": [said(0, "direct", "W3")],
}


@pytest.mark.parametrize("top", [ORGANISATION, {}], ids=["organisation", "workspaces only"])
def test_an_enterprise_grid_export_brings_every_workspace(tmp_path, top):
    files = {f"Export/{name}": content for name, content in (TEAMS | top).items()}
    report = result_of("import_slack", as_zip(tmp_path / "export.zip", files))

    chats = {each["title"]: (each["members"], texts_in(each)) for each in report["chats"]}
    assert chats == {
        "general (Labs)": (["boris"], ["labs"]),
        "general (Sales)": (["anna"], ["sales"]),
        "both": (["anna", "boris"], ["first", "second"]),
        "secret": (["boris"], ["hush"]),
    } | ({"Anna Example, Cleo Example": (["anna", "cleo"], ["direct"])} if top else {})
    assert (report["skipped"], User.objects.count()) == (0, 3 if top else 2)
    assert Chat.objects.get(title="secret").private
    assert "workspaces (Labs, Sales)" in report["notes"][0]


def test_canvases_and_lists_are_counted_with_the_true_reason(tmp_path):
    link = {"url_private": "https://files.slack.com/F1"}
    files = [{"id": "F1", "title": "Plan", "mode": "quip"}, {"id": "F2", "mode": "list"}]
    others = {"canvases": [link, link], "lists": [link], "FC:F1:Plan/2020-09-13": [said(0, "ok")]}
    report = import_slack(tmp_path, [said(0, "", files=[each | link for each in files])], **others)
    assert report["skipped_reasons"] == {
        "canvases, of which the export holds only links": 2,
        "lists, of which the export holds only links": 1,
        "comments on canvases and lists, which belong to no chat": 1,
    }
    assert report["files_left_reasons"] == {
        "a canvas, which only Slack can show": 1,
        "a list, which only Slack can show": 1,
    }
