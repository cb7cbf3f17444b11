import subprocess
from collections import defaultdict

import pytest
from django.conf import settings
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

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


def test_packages_follow_their_pins(venv, tmp_path, monkeypatch):
    calls, pins = venv("exit 0"), tmp_path / "constraints.txt"
    monkeypatch.setattr(bootstrap, "PINS", pins)
    for version in 1, 1, 2:
        pins.write_text(f"one=={version}")
        bootstrap.install("the chat", ["one"])
    assert calls.read_text().count(f"--constraint {pins} one\n") == 2


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
def test_every_requirement_has_one_pin_within_its_range(python):
    environment = {"python_version": python, "python_full_version": f"{python}.0"}
    pinned = defaultdict(list)
    for pin in map(Requirement, bootstrap.listed_in("constraints.txt")):
        (exactly,) = pin.specifier
        assert exactly.operator == "==" and not pin.url
        if not pin.marker or pin.marker.evaluate(environment):
            pinned[canonicalize_name(pin.name)].append(exactly.version)

    for file in settings.BASE_DIR.glob("requirements*.txt"):
        for wanted in map(Requirement, bootstrap.listed_in(file.name)):
            versions = pinned[canonicalize_name(wanted.name)]
            assert len(versions) == 1 and versions[0] in wanted.specifier, f"{wanted}: ./run pin"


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
