import subprocess

import pytest
from django.conf import settings

from ops import bootstrap


@pytest.fixture
def venv(tmp_path, monkeypatch):
    """One whose Python is a script that notes how it was called."""
    monkeypatch.setattr(bootstrap, "VENV", tmp_path)
    monkeypatch.setattr(bootstrap, "LOG", tmp_path / "setup.log")
    monkeypatch.setattr(bootstrap, "PYTHON", str(tmp_path / "python"))

    def behave(script):
        (tmp_path / "python").write_text(f'#!/bin/sh\necho "$@" >>{tmp_path}/calls\n{script}\n')
        (tmp_path / "python").chmod(0o700)
        return tmp_path / "calls"

    return behave


def test_every_requirement_is_in_one_section():
    lines = (settings.BASE_DIR / "requirements.txt").read_text().splitlines()
    sections = [bootstrap.requirements(name) for name in ("Running", "MySQL driver", "Tests")]
    assert [one for some in sections for one in some] == [x for x in lines if x[:1].isalpha()]


def test_packages_are_installed_again_only_when_the_list_changes(venv):
    calls = venv("exit 0")
    for packages in (["one"], ["one"], ["one", "two"]):
        bootstrap.install("the chat", packages)
    assert [line.split()[-1] for line in calls.read_text().splitlines()] == ["one", "two"]


def test_a_failed_download_is_one_line_and_is_tried_again(venv):
    calls = venv("echo noise; echo 'ERROR: no route'; exit 1")
    for _ in range(2):
        with pytest.raises(SystemExit, match=r"^Could not install[^\n]*ERROR: no route[^\n]*$"):
            bootstrap.install("the chat", ["one"])
    assert len(calls.read_text().splitlines()) == 2


def test_without_a_compiler_the_driver_is_not_built(venv, monkeypatch):
    calls = venv("exit 0")
    monkeypatch.setenv("CC", "no-such-compiler")
    bootstrap.build_driver()
    assert not calls.exists()


def test_run_explains_itself(tmp_path):
    usage = subprocess.check_output([settings.BASE_DIR / "run", "--help"], cwd=tmp_path, text=True)
    assert "./run test" in usage
