"""The costliest messages known, as name → (text, format). The worst page is fifty of one of them,
each made a little different by `variant` so that no cache helps, and each quoting another."""

from chat.history.record import Format

TYPED, WEBHOOK, IMPORTED = 9990, 39_990, 99_990
CPP = 'template <class T> int f(const T& a) { return g(a.x[1], "b") + 2; } // c\n'


def _filled(unit: str, length: int = TYPED, start: str = "", end: str = "") -> str:
    return start + unit * ((length - len(start) - len(end)) // len(unit)) + end


def variant(text: str, number: int) -> str:
    return f"{number}\n\n{text}"


_EITHER = {
    "line breaks in C": _filled("\n", start="```c\na", end="```"),
    "C++": _filled(CPP, start="```cpp\n", end="```"),
    "numbers in code": _filled("1&", start="```js\n", end="\n```"),
    "small blocks of code": _filled("```py\nif 1\n```\n"),
    "italic": _filled("*a* "),
    "bold among words": _filled("**ab** cdefg "),
    "unclosed bold": _filled(":**["),
    "many tables": _filled("a|b\n-|-\nc|d\nand some more words\n\n"),
    "unclosed markers": _filled("*a _b **c "),
    "links": _filled("[a](/b) cdef "),
    "unclosed links": _filled("[a](/"),
    "addresses": _filled("https://a.io/b%20c "),
    "domains": _filled("a.io "),
    "mentions": _filled("@a "),
    "emoji": _filled(":smile: :nope: "),
    "bullets": _filled("- abcdefghijklmnop\n"),
    "short lists": _filled("- a\nb\n"),
    "nested quotes": _filled("> > > > a\n\n"),
    "table": _filled("|abc|def|\n", start="a|b\n-|-\n"),
    "cells": _filled("|a|b|c|d|e|f|g|h|\n", 2000, "a|b\n-|-\n") + _filled("\n*a* b", 7900),
    "wide table": "|a" * 250 + "\n" + "|-" * 250 + "\n" + "|\n" * 4000,
    "lines": _filled("a\n"),
    "paragraphs in Hebrew": _filled("שלום\n\n"),
    "ampersands": _filled("&"),
    "control characters": _filled("\x01"),
}
WORST: dict[str, tuple[str, Format]] = {
    **{name: (text, "chat") for name, text in _EITHER.items()},
    **{f"{name}, in Markdown": (text, "markdown") for name, text in _EITHER.items()},
    "a webhook's code": (_filled(CPP, WEBHOOK, "```cpp\n", "```"), "markdown"),
    "a webhook's report": (
        _filled("- **web1** is down, see https://a.io/b or ask @a about it today\n", WEBHOOK),
        "markdown",
    ),
    "a webhook's markers": (_filled("*a* bcdefghijklmnop ", WEBHOOK), "markdown"),
    "a webhook's prose": (_filled("Слова, и ещё слова: my\\_file. ", WEBHOOK), "markdown"),
    "an import's prose": (_filled("Слова, и ещё слова, и снова слова. ", IMPORTED), "markdown"),
    "an import's markers": (_filled("*a* ", IMPORTED), "markdown"),
}
