import io
import sys
import unicodedata
import zipfile
from random import Random

import pytest
from django.core.management import CommandError

from chat.errors import Invalid
from chat.models import User
from chat.storage.client import redis
from ops.backup import encryption, passphrase
from tests.delayed.schedule import upload
from tests.people import Caller, channel_of

pytestmark = pytest.mark.usefixtures("paired")

PHRASE = "мой пароль for backups"


@pytest.fixture
def archive(command, settings, tmp_path, lose_everything):
    settings.TIDECHAT_BACKUP_PASSPHRASE = PHRASE
    anna = Caller("anna")
    chat = channel_of(anna)
    anna.say(chat, "hello", files=[upload(anna, chat)["id"]])
    made = command("backup", f"{tmp_path}/")
    [path] = tmp_path.iterdir()
    assert made["encrypted"] and path.name.endswith(".zip.enc")
    lose_everything()
    return path, anna, chat


@pytest.fixture
def typing(monkeypatch):
    def type_in(*answers):
        left = iter(answers)
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        monkeypatch.setattr(passphrase, "getpass", lambda _prompt: next(left))

    return type_in


def test_it_shows_nothing_and_comes_back_whole(command, archive, settings, typing):
    path, anna, chat = archive
    assert not zipfile.is_zipfile(path)
    assert not any(word in path.read_bytes() for word in (b"manifest", b"the contents"))

    settings.TIDECHAT_BACKUP_PASSPHRASE = ""
    typing(unicodedata.normalize("NFD", PHRASE) + " ")
    command("restore", path)
    [message] = anna.read(chat)["messages"]
    assert anna.client.get(message["files"][0]["url"]).getvalue() == b"the contents"


def test_a_wrong_passphrase_or_a_damaged_file_is_named_and_changes_nothing(
    command, archive, settings
):
    path = archive[0]
    whole = path.read_bytes()
    flipped = whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]
    for content, phrase, said in [
        (whole, "another passphrase", "not the passphrase"),
        (whole, "", "is encrypted. Set TIDECHAT_BACKUP_PASSPHRASE"),
        (whole[:-1], PHRASE, "cut short or damaged"),
        (whole[:60], PHRASE, "cut short or damaged"),
        (flipped, PHRASE, "cut short or damaged"),
        (whole[:10], PHRASE, "is damaged"),
        (whole.replace(b"backup 1\n", b"backup 2\n"), PHRASE, "newer release"),
    ]:
        path.write_bytes(content)
        settings.TIDECHAT_BACKUP_PASSPHRASE = phrase
        with pytest.raises(CommandError, match=said):
            command("restore", path)
    assert not User.objects.exists() and redis().keys("tc:*") == []


def test_it_streams_and_a_cut_between_two_chunks_shows(tmp_path):
    plain, file = Random(1).randbytes(3 * encryption.PIECE_BYTES), io.BytesIO()
    with encryption.encrypting(file, PHRASE) as out:
        out.write(plain)
        assert file.tell() > len(plain) - 20_000
    path = tmp_path / "large"
    path.write_bytes(file.getvalue())
    with encryption.opened(path, lambda: PHRASE) as opened:
        opened.seek(0)
        assert opened.read() == plain

    start = len(encryption.FIRST_LINE) + encryption.SALT_BYTES + encryption.HEADER_BYTES
    path.write_bytes(file.getvalue()[: start + 100 * (16_384 + 16)])
    with pytest.raises(Invalid, match="cut short"), encryption.opened(path, lambda: PHRASE):
        pass


def test_a_typed_passphrase_must_be_long_and_typed_twice(command, tmp_path, typing):
    path = tmp_path / "chat.zip"
    with pytest.raises(CommandError, match="--encrypt needs a passphrase"):
        command("backup", path, "--encrypt")
    for answers, said in [((PHRASE, "other"), "differ"), (("", ""), "at least 12")]:
        typing(*answers)
        with pytest.raises(CommandError, match=said):
            command("backup", path, "--encrypt")
    assert list(tmp_path.iterdir()) == []
    typing(PHRASE, PHRASE)
    assert command("backup", path, "--encrypt")["encrypted"]


def test_daily_backups_of_both_kinds_count_as_one_series(command, settings, tmp_path):
    settings.TIDECHAT_BACKUP_DIR, settings.TIDECHAT_BACKUP_PASSPHRASE = str(tmp_path), PHRASE
    old = [f"tidechat-daily-2020-01-0{day}.zip{'.enc' * (day > 4)}" for day in range(1, 10)]
    for name in old:
        (tmp_path / name).touch()
    made = command("backup", "--scheduled")["path"]
    assert sorted(map(str, tmp_path.iterdir())) == [*(str(tmp_path / one) for one in old[3:]), made]
    assert made.endswith(".zip.enc")


def test_a_plain_backup_opens_where_a_passphrase_is_set(
    command, settings, tmp_path, lose_everything
):
    Caller()
    command("backup", tmp_path / "plain.zip")
    lose_everything()
    settings.TIDECHAT_BACKUP_PASSPHRASE = PHRASE
    assert command("restore", tmp_path / "plain.zip")["users"] == 1
