import pytest
from django.core.management import CommandError
from django.utils import timezone


def test_one_is_made_each_day_and_seven_are_kept(command, settings, tmp_path):
    settings.TIDECHAT_BACKUP_DIR = str(tmp_path)
    old = [f"tidechat-daily-2020-01-0{day}.zip" for day in range(1, 10)]
    for name in [*old, "by-hand.zip"]:
        (tmp_path / name).touch()
    today = f"tidechat-daily-{timezone.now():%Y-%m-%d}.zip"

    assert command("backup", "--scheduled")["path"] == str(tmp_path / today)
    assert command("backup", "--scheduled")["path"] is None
    assert sorted(path.name for path in tmp_path.iterdir()) == ["by-hand.zip", *old[3:], today]


def test_a_missing_directory_is_not_taken_for_a_files_name(command, tmp_path):
    with pytest.raises(CommandError, match="There is no directory at"):
        command("backup", f"{tmp_path}/backups/")
    assert list(tmp_path.iterdir()) == []
