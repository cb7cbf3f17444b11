"""Pipe tables. No cell is dropped, and a pipe in code belongs to the code."""

import re
from itertools import chain, repeat

from chat.messages.rendering.budget import Budget
from chat.messages.rendering.paragraphs import element

OPENING, CLOSING = '<div class="table-scroll" tabindex="0"><table>', "</table></div>"

_CELL = re.compile(r"((?:[^|`\\]|``.+?``|`[^`]+`|\\\|?|`)*)(?:\||$)")
_RULE = re.compile(r"(:?)-+(:?)")
_ESCAPED_PIPE = re.compile(r"(`[^`]+`)|\\(\|)")
_ALIGNMENTS = {(":", ":"): "center", ("", ":"): "right"}


def block(run: str, budget: Budget) -> str:
    """Nothing unless the second line has dashes for each heading."""
    if not budget.spend(3 * run.count("|") + 6 * run.count("\n")):
        return ""
    headings, dashes, *rows = map(_cells, run.split("\n"))
    rules = [rule for cell in dashes if (rule := _RULE.fullmatch(cell))]
    if not len(headings) == len(dashes) == len(rules):
        return ""
    alignments = [_ALIGNMENTS.get((rule[1], rule[2])) for rule in rules]

    def row(tag: str, cells: list[str]) -> str:
        aligned = zip(cells, chain(alignments, repeat(None)), strict=False)
        return "<tr>\n" + "".join(_cell(tag, *one, budget) for one in aligned) + "</tr>\n"

    body = "".join(row("td", cells) for cells in rows)
    return f"{OPENING}\n<thead>\n{row('th', headings)}</thead>\n<tbody>\n{body}</tbody>\n{CLOSING}"


def _cells(line: str) -> list[str]:
    line = line.strip().removeprefix("|")
    return [cell.strip() for cell in _CELL.findall(line)[:-1]] or [""]


def _cell(tag: str, text: str, alignment: str | None, budget: Budget) -> str:
    if "\\|" in text:
        text = _ESCAPED_PIPE.sub(lambda found: found[1] or found[2], text)
    html = element(tag, text, budget) + "\n"
    return html.replace(">", f' align="{alignment}">', 1) if alignment else html
