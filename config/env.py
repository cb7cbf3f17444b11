"""django-environ, with errors that name the variable."""

import os
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")


class Env(environ.Env):  # type: ignore[misc]
    BOOLEAN_TRUE_STRINGS = YES

    def get_value(self, var: str, cast: Any = None, *args: Any, **kwargs: Any) -> Any:
        value = os.environ.get(var, "").strip()
        if not value:
            os.environ.pop(var, None)  # `NAME=` leaves the default in place
        elif cast is bool and value.lower() not in YES + NO:
            raise ImproperlyConfigured(f"{var} must be true or false, not {value!r}.")
        try:
            return super().get_value(var, cast, *args, **kwargs)
        except ValueError as error:
            raise ImproperlyConfigured(f"{var} cannot be read: {error}.") from error
