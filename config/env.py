"""django-environ, with errors that name the variable."""

import io
import os
import re
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")
ASSIGNMENT = re.compile(r"""(?:export\s+)?(\w+)\s*=(\s*".*?"|\s*'.*?'|.*?)(?:\s+#.*)?""", re.ASCII)


class Env(environ.Env):  # type: ignore[misc]
    BOOLEAN_TRUE_STRINGS = YES

    def read_file(self, path: Path) -> None:
        """`read_env` alone skips what it cannot read, and a lost DATABASE_URL is a new install."""
        try:
            lines = path.read_text(encoding="utf-8-sig").splitlines()
        except FileNotFoundError:
            return
        except (OSError, UnicodeError) as error:
            raise ImproperlyConfigured(f"Cannot read {path} as UTF-8 text: {error}") from None
        assignments = []
        for number, line in enumerate(map(str.strip, lines), 1):
            if match := ASSIGNMENT.fullmatch(line):
                assignments.append(f"{match[1]}={match[2].strip()}")
            elif line and not line.startswith("#"):
                raise ImproperlyConfigured(f"Line {number} of {path} is not NAME=value.")
        try:
            self.read_env(io.StringIO("\n".join(assignments)))
        except UnicodeError:
            raise ImproperlyConfigured(f"{path} needs a UTF-8 locale: set LANG=C.UTF-8.") from None

    def get_value(self, var: str, cast: Any = None, *args: Any, **kwargs: Any) -> Any:
        value = os.environ.get(var, "").strip()
        if not value:
            os.environ.pop(var, None)  # `NAME=` leaves the default in place
            return super().get_value(var, cast, *args, **kwargs)
        if cast is bool and value.lower() not in YES + NO:
            raise ImproperlyConfigured(f"{var} must be true or false, not {value!r}.")
        # django-environ would read `12h` as 12, and a secret that starts with $ as a reference.
        try:
            return float(value) if cast is float else self.parse_value(value, cast)
        except ValueError as error:
            raise ImproperlyConfigured(f"{var} cannot be read: {error}.") from error
