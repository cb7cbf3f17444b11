"""Brings the catalogs up to date with the source and compiles them: `python locale/refresh.py`.

It lists what is left to translate. Fill those entries in the .po files and run it again.
"""

import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

LOCALE = Path(__file__).resolve().parent
PACKAGES = [
    "attention",
    "chat",
    "config",
    "delayed",
    "ops",
    "retention",
    "search",
    "transfer",
    "integrations",
    "vk_pipeline",
]
SOURCES = {
    "django": [*(f"{package}/**/*.py" for package in PACKAGES), "templates/**/*.*"],
    "djangojs": ["static/js/**/*.js"],
}
KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_{variant}": DEFAULT_KEYWORDS[name]
    for name in ("gettext", "ngettext", "pgettext", "npgettext")
    for variant in ("lazy", "noop")
}


def catalog_paths() -> list[Path]:
    return sorted(LOCALE.glob("*/LC_MESSAGES/*.po"))


def read(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes()), domain=path.stem, abort_invalid=True)


def marked_strings(domain: str) -> Catalog:
    found = Catalog()
    for pattern in SOURCES[domain]:
        for path in sorted(LOCALE.parent.glob(pattern)):
            for message in marked_in(path):
                message.locations = [(path.relative_to(LOCALE.parent).as_posix(), None)]
                found[message.id] = message
    return found


def marked_in(path: Path) -> Iterator[Message]:
    for _line, text, comments, context in extract(
        "javascript" if path.suffix == ".js" else "python",
        BytesIO(_code_of(path).encode()),
        KEYWORDS,
        comment_tags=["Translators:"],
        options={"parse_template_string": True, "jsx": False},
    ):
        yield Message(text, auto_comments=comments, context=context)


def _code_of(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        return source
    if path.suffix == ".py":
        # Before Python 3.12 an f-string is one token, in which Babel sees no calls.
        fields = [n.value for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FormattedValue)]
        return "\n".join([source, *map(ast.unparse, fields)])
    # What Django makes of a template only looks like Python: its indentation is arbitrary.
    return "\n".join(line.lstrip() for line in templatize(source).splitlines())


def untranslated(catalog: Catalog) -> list[Message]:
    return [m for m in catalog if m.id and (m.fuzzy or not all(forms(m.string)))]


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def compiled(catalog: Catalog) -> bytes:
    output = BytesIO()
    write_mo(output, catalog)
    return output.getvalue()


def refresh(path: Path) -> list[Message]:
    catalog = read(path)
    catalog.update(marked_strings(path.stem), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as output:
        write_po(output, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))
    return untranslated(catalog)


if __name__ == "__main__":
    left = [
        f"{path.relative_to(LOCALE)}: {message.id!r}"
        for path in catalog_paths()
        for message in refresh(path)
    ]
    sys.exit("\n".join(["Left to translate:", *left]) if left else 0)
