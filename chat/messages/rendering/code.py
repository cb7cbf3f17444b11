"""Blocks of code, with comments, strings, numbers and keywords marked.

Pygments knows languages better, but some of its lexers take cubic time, in one call that no other
thread can interrupt. Here each language is one pattern that never goes back.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from chat.messages.rendering.budget import Budget
from chat.messages.rendering.inline import escaped

_TABLE = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))
LANGUAGES: dict[str, dict[str, Any]] = {
    name: language for language in _TABLE["language"] for name in language["names"].split()
}
_UNMARKED = frozenset(_TABLE["unmarked"].split())
# Colours may make the HTML some four times as long as the code.
_CHARACTERS_FOR_A_MARK = 8
# They are the first thing to do without, so they leave this much for the rest of the message.
_STEPS_TO_LEAVE = 1000


def is_language(name: str) -> bool:
    return name in LANGUAGES or name in _UNMARKED


def block(code: str, language: str, budget: Budget) -> str:
    html = _marked(code, language, budget) if language in LANGUAGES else escaped(code)
    return f'<pre class="highlight" tabindex="0"><code>{html}</code></pre>'


def _marked(code: str, language: str, budget: Budget) -> str:
    pattern, keywords = _compiled(language)
    pieces, done, marks_left = [], 0, 30 + len(code) // _CHARACTERS_FOR_A_MARK
    # No token costs less than a step, and a long one costs more.
    for token in pattern.finditer(code, 0, max(budget.left - _STEPS_TO_LEAVE, 0) * 3):
        if not marks_left or budget.left < _STEPS_TO_LEAVE:
            break
        kind = token.lastgroup or ("k" if token[0] in keywords else "")
        budget.spend((2 if kind else 1) + len(token[0]) // 8)
        if kind:
            before = escaped(code[done : token.start()])
            pieces.append(f'{before}<span class="{kind}">{escaped(token[0])}</span>')
            done, marks_left = token.end(), marks_left - 1
    return "".join(pieces) + escaped(code[done:])


@cache
def _compiled(name: str) -> tuple[re.Pattern[str], frozenset[str]]:
    language = LANGUAGES[name]
    kinds = [
        f"(?P<{kind}>{'|'.join(_TABLE['pattern'][part] for part in parts.split())})"
        for kind, parts in language["marks"].items()
    ]
    keywords = language.get("keywords", "")
    if language.get("any_case"):
        keywords += f" {keywords.upper()} {keywords.title()}"
    return re.compile("|".join([*kinds, r"\w+"]), re.MULTILINE), frozenset(keywords.split())
