"""Runs of styled text, as rich-text editors store them, joined into Markdown."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from chat.messages.plain import escape_line_starts

BOLD, ITALIC, STRIKE = "**", "*", "~~"

# CommonMark ignores a marker that touches another one, or sits between a letter and punctuation.
# This invisible character counts as a letter.
_JOINER = "\N{WORD JOINER}"
_MARKERS = "*~`"
# Harmless between spaces, until the spaces move outside a marker.
_LONE_MARKER = re.compile(r"^[*~](?= |$)|(?<= )[*~]$")


class Span(NamedTuple):
    markdown: str
    markers: str = ""


def join(spans: Iterable[Span]) -> str:
    parts = [span for span in spans if span.markdown]
    written: list[str] = []
    for index, span in enumerate(parts):
        before = written[-1][-1] if written else " "
        markdown = span.markdown
        if span.markers:
            following = parts[index + 1].markdown[0] if index + 1 < len(parts) else " "
            markdown = "\n".join(
                _styled(line, span.markers, before, following) for line in markdown.split("\n")
            )
        touching = before in _MARKERS and markdown[0] in _MARKERS
        written.append(_JOINER + markdown if touching else markdown)
    return escape_line_starts("".join(written))


def bold(markdown: str) -> str:
    return join([Span(markdown, BOLD)])


def _styled(line: str, markers: str, before: str, following: str) -> str:
    core = line.strip()
    if not core:
        return line
    left, _, right = line.partition(core)
    core = _LONE_MARKER.sub(r"\\\g<0>", core)
    before, following = left[-1:] or before, right[:1] or following
    if markers.startswith(STRIKE) and markers != STRIKE:
        core, markers = _styled(core, markers.removeprefix(STRIKE), before, following), STRIKE
    if not (core[0].isalnum() or before.isspace()):
        core = _JOINER + core
    if not (core[-1].isalnum() or following.isspace()):
        core += _JOINER
    return f"{left}{markers}{core}{markers}{right}"
