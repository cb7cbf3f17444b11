"""Python 3.11 before 3.11.5, as Debian 12 has it, matches some regular expressions wrongly."""

import ast
import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
# A possessive quantifier after a group, a class or an escape; or an atomic group.
UNSAFE = re.compile(r"(?:(?<!\\)[)\].]|\\[wdsWDS])(?:[*+?]|\{[\d,]+\})\+|\(\?>")


def test_no_pattern_is_possessive_or_atomic():
    assert all(map(UNSAFE.search, ["(?:a|b)++", "[ab]*+", r"\w{2,}+", "(?>a)"]))
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = settings["tool"]["importlinter"]["root_packages"]
    assert [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for package in packages
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and UNSAFE.search(str(node.value))
    ] == []
