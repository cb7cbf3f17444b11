"""Lists, where drawing them changes nothing that was typed."""

import re
from dataclasses import dataclass, field

from chat.messages.rendering.budget import Budget
from chat.messages.rendering.paragraphs import element

MAX_DEPTH = 6
_ITEM = re.compile(r"( *)(?:-|([1-9][0-9]{0,2})\.) ((?!-(?: |$))\S.*)")
# Alone, this is a vote or a negative number.
_MINUS = re.compile(r"- [0-9].*")


@dataclass
class _List:
    indent: int
    # 0 in a list of bullets.
    first_number: int
    items: list[tuple[str, list["_List"]]] = field(default_factory=list)


class Lists:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        # Numbering may go on after other lines.
        self._next_number = 1

    def block(self, run: str) -> str:
        """Nothing if a line is no item, as in YAML, or if the numbers do not count up from 1."""
        lines = run.split("\n")
        if _MINUS.fullmatch(run) or not self._budget.spend(7 * len(lines)):
            return ""
        outermost: list[_List] = []
        for line in lines:
            item = _ITEM.fullmatch(line)
            if not item or not self._add(outermost, len(item[1]), int(item[2] or 0), item[3]):
                return ""
        return self._html(outermost)

    def _add(self, siblings: list[_List], indent: int, number: int, text: str) -> bool:
        for _depth in range(MAX_DEPTH):
            if not siblings or indent <= siblings[-1].indent:
                break
            siblings = siblings[-1].items[-1][1]
        last = siblings[-1] if siblings else None
        if last and indent != last.indent:
            return False
        if last and bool(number) == bool(last.first_number):
            if number and number != last.first_number + len(last.items):
                return False
        elif number in {0, 1} or (not indent and number == self._next_number):
            siblings.append(_List(indent, number))
        else:
            return False
        siblings[-1].items.append((text, []))
        if number and not indent:
            self._next_number = number + 1
        return True

    def _html(self, lists: list[_List]) -> str:
        return "\n".join(map(self._one, lists))

    def _one(self, one: _List) -> str:
        tag = "ol" if one.first_number else "ul"
        start = f' start="{one.first_number}"' if one.first_number > 1 else ""
        items = "\n".join(
            element("li", text, self._budget, self._html(inner) if inner else "")
            for text, inner in one.items
        )
        return f"<{tag}{start}>\n{items}\n</{tag}>"
