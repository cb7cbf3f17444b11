"""Plain text as Markdown that shows the same characters.

Stored text is searched and edited, so only what would really turn into markup is escaped.
A typed list is left to become one, if that shows its markers and lines as they were typed.
"""

import re
from collections.abc import Iterator

# Most messages have none of these, and looking for them is much faster than _INLINE.
_SPECIAL = re.compile(r"[`\\~*_\]<&]")
_INLINE = re.compile(
    r"""
      (?P<url>(?<![a-zA-Z0-9])https?://[^\s<>`*\[\]\\]*[^\W_]/?)
      (?=(?P<before_markup>\S{0,20}[`\\~*_\]<&])?)
    | [`] | \\(?![^\W_]) | \\(?=http) | ~(?=~) | (?<=~)~ | ^~ | ~\Z
    | (?<![ ])\* | \*(?![ ])
    | (?<![^\W_])_ | _(?![^\W_])
    | \](?=[(:])
    | <(?=[^\s<>]*[:@]) | &(?=\#?\w+;)
    """,
    re.VERBOSE,
)
_BLOCK_START = re.compile(r"^( {0,3})(>|#(?=#{0,5}(?:\s|$))|[-=+](?=[-= ]*$))", re.MULTILINE)
_DEEP_INDENT = re.compile(r"^(?: {4}| {0,3}\t)[ \t]*", re.MULTILINE)
_LIST_ITEM = re.compile(
    r"(?P<indent> {0,3})(?P<number>[0-9]{1,9})?"
    r"(?P<sign>(?<=[0-9])[.)]|(?<![0-9])[-+*])(?:[ \t]|$)"
)


def escape(text: str) -> str:
    """Escape what is markup anywhere in a line."""
    return _INLINE.sub(_escaped, text) if _SPECIAL.search(text) else text


def escape_line_starts(markdown: str) -> str:
    """Keep lines from becoming headings, quotes, rules, indented code or a wrong list."""
    if markdown[:1].isalpha() and "\n" not in markdown:
        return markdown
    markdown = _DEEP_INDENT.sub(
        lambda indent: "\N{NO-BREAK SPACE}" * len(indent[0].expandtabs(4)), markdown
    )
    return "\n".join(_with_true_lists(_BLOCK_START.sub(r"\1\\\2", markdown).split("\n")))


def literal(text: str) -> str:
    return escape_line_starts(escape(text))


def _with_true_lists(lines: list[str]) -> Iterator[str]:
    """Markdown renumbers a list, and takes the line after it into its last item."""
    in_item, next_number = False, None
    for line in lines:
        item = _LIST_ITEM.match(line)
        if item and _reads_as_typed(item, next_number):
            in_item = True
            next_number = int(item["number"]) + 1 if item["number"] else next_number
            yield line
            continue
        if not line.strip():
            in_item = False
        elif not line.startswith(("  ", "\N{NO-BREAK SPACE}")):
            if in_item:
                yield ""
            in_item, next_number = False, None
        yield f"{line[: item.start('sign')]}\\{line[item.start('sign') :]}" if item else line


def _reads_as_typed(item: re.Match[str], next_number: int | None) -> bool:
    if not (number := item["number"]):
        return item["sign"] != "+"
    if not item.string[item.end() :].strip():
        return False
    return item["sign"] == "." and number == str(next_number or int(number))


def _escaped(found: re.Match[str]) -> str:
    if not found["url"]:
        return "\\" + found[0]
    # A backslash in or just after a bare address would become part of the link.
    return f"<{found[0]}>" if found["before_markup"] else found[0]
