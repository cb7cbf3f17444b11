"""Files keep the names that people gave them, in any script."""

import re

from django.http.multipartparser import MultiPartParser

MAX_LENGTH = 255
# Control characters, and those that turn text around, by which "exe.txt" could be a program.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def shown_name(name: str) -> str:
    """The end is kept, because it says the file's type."""
    return _UNSAFE.sub("", name)[-MAX_LENGTH:] or "file"


def keep_uploaded_names() -> None:
    """Django drops all spaces but one, and joiners, from an upload's name, and decodes `&amp;`.
    It has no setting for that. No name of an upload is ever used as a path here."""
    MultiPartParser.sanitize_file_name = _uploaded_name  # type: ignore[method-assign,assignment]


def _uploaded_name(_parser: MultiPartParser, sent: str) -> str | None:
    # A browser sends a quotation mark as %22.
    name = _UNSAFE.sub("", re.split(r"[/\\]", sent)[-1].replace("%22", '"'))
    return None if name in {"", ".", ".."} else name
