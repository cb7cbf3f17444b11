"""CSV in which users' text stays text."""

import codecs
import csv
import io
from collections.abc import Iterable

# Without it, Excel reads UTF-8 as its local code page.
CSV_MARK = codecs.BOM_UTF8
_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_rows(rows: Iterable[Iterable[str]]) -> bytes:
    """A cell that a spreadsheet would run as a formula gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode()
