import os
import re

import pytest
from django.core.management import get_commands, load_command_class

from chat.children import PARENT_VARIABLE
from chat.models import AuditEntry
from ops.audited_commands import recorded
from ops.serving.jobs import jobs
from tests.trail import Trail


def lines():
    return [one.details["command"] for one in AuditEntry.objects.filter(kind="command")]


def run(line):
    with recorded(line.split()):
        pass


@pytest.mark.usefixtures("paired")
def test_a_real_command_is_there_with_who_ran_it_and_what_it_did(anna, commands):
    trail = Trail()
    token = commands.manage("create_token", "anna", "--read-only", env={"SUDO_USER": "kim"}).out
    (_, ran, _), made = trail.news()
    assert re.fullmatch(r"Ran “create_token anna --read-only” as .+ \(sudo: kim\) on .+", ran)
    assert made == ("", "Made the token “command line” (may only read; expires: never)", "anna")
    assert "_read" in token


@pytest.mark.usefixtures("paired")
def test_what_serve_starts_is_not(commands):
    commands.manage("index_search", "--rebuild", env={PARENT_VARIABLE: str(os.getpid())})
    assert lines() == []


def test_nor_is_any_line_of_the_crontab(settings):
    settings.EMAIL_URL, settings.TIDECHAT_BACKUP_DIR = "memorymail://", "backups"
    settings.TIDECHAT_AUDIT_DAYS = 365
    for job in jobs():
        run(" ".join(job.args))
    run("deliver_delayed")
    run("doctor --json")
    assert lines() == []


def test_but_the_same_commands_are_when_they_do_more():
    typed = ["backup /tmp/chat.zip", "doctor --accept-loss", "prune_history"]
    for line in typed:
        run(line)
    assert sorted(lines()) == typed


def test_a_command_that_fails_is_there_too():
    with pytest.raises(ZeroDivisionError), recorded(["export_slack", "out.zip"]):
        raise ZeroDivisionError
    assert lines() == ["export_slack out.zip"]


def test_code_and_mistyped_options_stay_off_it():
    for line in [
        "shell -c hunter2",
        "backup x --passphrase hunter2",
        "hunter2",
        "backup --help",
        "",
    ]:
        run(line)
    assert lines() == ["shell"]


def test_no_command_of_ours_takes_a_secret_as_an_argument():
    ours = {name: app for name, app in get_commands().items() if not app.startswith("django")}
    taken = {
        f"{name} {action.dest}"
        for name, app in ours.items()
        for action in load_command_class(app, name).create_parser("", name)._actions
        if action.nargs != 0
    }
    assert "create_token username" in taken
    assert [one for one in taken if re.search(r" .*(pass|token|secret|key)", one)] == []
