"""A `--map` file, as a person or a spreadsheet saved it."""

import csv
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from chat.errors import Invalid

_SEPARATORS = "\t;=,"
_THEIRS = re.compile(
    r"\b(slack|telegram|theirs?|export|source|old|from|старый|было)\b", re.IGNORECASE
)
_OURS = re.compile(r"\b(tidechat|ours|target|local|new|here|to|новый|стало)\b", re.IGNORECASE)


def read_map_file(
    path: Path, is_theirs: Callable[[str], bool], is_ours: Callable[[str], bool]
) -> Iterator[tuple[int, str, str]]:
    """Each pair after its line's number. Titles and headings are the rows that name nobody."""
    columns: tuple[int, int] | None = None
    has_begun = False
    for number, row in _rows(path):
        cells = [cell for cell in row if cell]
        if not has_begun and not any(map(is_theirs, cells)):
            named, is_certain = _named_columns(row)
            if is_certain or not any(map(is_ours, cells)):
                columns, has_begun = named or columns, is_certain
                continue
        has_begun = True
        pair = [row[index] if index < len(row) else "" for index in columns] if columns else cells
        if len(pair) < 2:
            raise Invalid(f"--map: line {number} of {path.name} should hold two names: {cells[0]}")
        if pair[1]:  # Under a heading, an empty cell says that the person has no account here.
            yield number, pair[0], pair[1]
    if not has_begun:
        raise Invalid(f"--map: no line of {path.name} names a person of the export or an account.")


def _named_columns(row: list[str]) -> tuple[tuple[int, int] | None, bool]:
    """Their column and ours if the row is a heading, and whether it names both."""
    filled = [index for index, cell in enumerate(row) if cell]
    headings = {index: row[index].replace("_", " ") for index in filled}
    ours = [index for index in filled if _OURS.search(headings[index])]
    theirs = [index for index in filled if _THEIRS.search(headings[index]) and index not in ours]
    if len(filled) < 2 or not (ours or theirs):
        return None, False
    our_column = (ours or [index for index in filled if index not in theirs] or filled[1:])[0]
    their_column = next(index for index in theirs + filled if index != our_column)
    return (their_column, our_column), bool(ours and theirs)


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    try:
        lines = path.read_text("utf-8-sig").splitlines(keepends=True)
    except UnicodeDecodeError as error:
        raise Invalid(f"--map: {path.name} is not UTF-8 text. Save it as UTF-8.") from error
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE)):
        separator, lines[0] = declared[1], ""
    else:
        separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in (row[0].split("=") if len(row) == 1 else row)]
            if any(cells) and not cells[0].startswith("#"):
                yield reader.line_num, cells
    except csv.Error as error:
        raise Invalid(
            f"--map: line {reader.line_num} of {path.name} is not CSV: {error}"
        ) from error
