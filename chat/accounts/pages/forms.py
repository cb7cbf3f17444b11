"""What the account pages' forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from chat.accounts.passwords import MAX_LENGTH
from chat.errors import TidechatError

FIELD_OF_CODE = {
    "username_taken": "username",
    "wrong_code": "code",
    "wrong_password": "current_password",
    "password_too_short": "password",
    "password_too_common": "password",
}


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.refusal: TidechatError | None = None

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """An action's refusal ends the block, and stands beside the field that it is about."""
        try:
            yield
        except TidechatError as error:
            self.refusal = error
            self._refuse(FIELD_OF_CODE.get(error.code), str(error))
        except ValidationError as error:
            by_field = getattr(error, "error_dict", None) or {NON_FIELD_ERRORS: error.error_list}
            for name, problems in by_field.items():
                for problem in problems:
                    self._refuse(FIELD_OF_CODE.get(problem.code or "", name), problem)

    def _refuse(self, name: str | None, problem: str | ValidationError) -> None:
        self.add_error(name if name in self.fields else None, problem)


class PageWithSecret(HttpResponse):
    """A form's success that is no redirect, because the secret would have to be stored for one."""


@contextmanager
def flashing(request: HttpRequest, success: str | Promise) -> Iterator[None]:
    """For a button that has no form to show a refusal in."""
    try:
        yield
    except TidechatError as error:
        messages.error(request, str(error))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    else:
        messages.success(request, str(success))


def posted(request: HttpRequest, button: str | None = None) -> Any:
    """A form's data. On a page with several forms, each has a button named `do`."""
    return request.POST if request.method == "POST" and request.POST.get("do") == button else None


def username_field(
    label: Any = None, *, max_length: int = 64, **attributes: object
) -> forms.CharField:
    typing_aids = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
    widget = forms.TextInput(typing_aids | attributes)
    return forms.CharField(
        label=_("Username") if label is None else label, max_length=max_length, widget=widget
    )


def current_password_field(label: Any, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(
        label=label, strip=False, max_length=MAX_LENGTH, widget=widget, **options
    )


def new_password_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=MAX_LENGTH,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("At least 8 characters, and not a very common one."),
    )
