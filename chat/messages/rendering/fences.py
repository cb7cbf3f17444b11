"""Code between three backticks, whether or not they stand on lines of their own."""

import re

from chat.messages.rendering import code
from chat.messages.rendering.budget import Budget

_FENCE = re.compile(r"```+")
_WORD = re.compile(r"\S{1,20}")
_LINE_END = re.compile(r"[ \t]*(?:\n|\Z)")


class Fences:
    def __init__(self, text: str, budget: Budget) -> None:
        self._text, self._budget = text, budget
        self._any_closes = True

    def block(self, start: int, end: int, *, starts_line: bool) -> tuple[str, int]:
        """For the backticks from `start` to `end`: the HTML, or nothing, and where to go on."""
        text = self._text
        closer = self._closer(end, end - start, starts_line=starts_line)
        if not closer and not starts_line:
            return "", end
        inside = text[end : closer.start() if closer else len(text)]
        after = closer.end() if closer else len(text)
        first, has_lines, rest = inside.partition("\n")
        if closer and not has_lines and not (starts_line and _LINE_END.match(text, after)):
            return "", after  # code within a line
        language = first.strip().lower()
        if rest.strip() and (not language or code.is_language(language)):
            inside = rest
        elif not closer or not inside.strip():
            return "", after if closer else end
        else:
            language = ""
        if closer and not inside.rpartition("\n")[2].strip():
            inside = inside.rpartition("\n")[0]
        return code.block(inside + "\n", language, self._budget), after

    def _closer(self, at: int, length: int, *, starts_line: bool) -> re.Match[str] | None:
        text = self._text
        for fence in _FENCE.finditer(text, at) if self._any_closes else ():
            if len(fence[0]) >= length and _can_close(text, fence):
                return fence if starts_line or text[at] != " " else None
            # In the middle of a line, backticks may be talked about rather than used.
            if not starts_line or not self._budget.spend(2):
                return None
        self._any_closes = False
        return None


def _can_close(text: str, fence: re.Match[str]) -> bool:
    before, word = text[fence.start() - 1], _WORD.match(text, fence.end())
    if before == "\n":  # With a language, it opens a block that this one shows.
        return not word or not code.is_language(word[0].lower())
    ends_a_word = before != " " and (not word or word[0][0] in ".,;)")
    return ends_a_word or bool(_LINE_END.match(text, fence.end()))
