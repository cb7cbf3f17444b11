from chat.models import Chat, User
from tests.transfer.commands import run, texts_in
from tests.transfer.exports import as_folder, did, telegram_chat, wrote

DIRTY = "\x1b[31mRed\x1b[0m\0 te\x07am\x9b\n"


def test_control_characters_reach_no_name_and_no_terminal(tmp_path):
    records = [wrote(1, "x") | {"from": DIRTY}, did(2, "edit_group_title", title=DIRTY)]
    folder = as_folder(tmp_path, {"result.json": telegram_chat(records, name=DIRTY)})
    printed = run("import_telegram", folder)
    chat = Chat.objects.get()
    assert chat.title == "Red team"
    assert list(User.objects.values_list("username", "display_name")) == [("red.team", "Red team")]
    assert "“Red team”" in texts_in(chat.pk)[1]
    assert "Red team" in printed and "\x1b" not in printed
