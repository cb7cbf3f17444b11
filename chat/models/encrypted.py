"""A text column that MySQL holds only encrypted, with a key derived from SECRET_KEY."""

from base64 import urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django import forms
from django.conf import settings
from django.db import models
from django.db.models.query_utils import DeferredAttribute
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from chat.errors import TidechatError


class CannotDecrypt(TidechatError):
    status = 503
    code = "cannot_decrypt"


@dataclass(frozen=True)
class Unreadable:
    """What no key opens. Its row can still be listed, deleted, or saved with this unchanged."""

    stored: str


def encrypt(text: str, secret_key: str) -> str:
    return _cipher([secret_key]).encrypt(text.encode()).decode()


def decrypt(stored: str, secret_keys: Sequence[str] = ()) -> str | Unreadable:
    """By default with the secret key, or else with an old one."""
    cipher = _cipher(secret_keys or [settings.SECRET_KEY, *settings.TIDECHAT_OLD_SECRET_KEYS])
    try:
        return cipher.decrypt(stored.encode()).decode()
    except InvalidToken:
        return Unreadable(stored)


def _cipher(secret_keys: Sequence[str]) -> MultiFernet:
    keys = (salted_hmac("chat.encrypted", "1", key, algorithm="sha256") for key in secret_keys)
    return MultiFernet([Fernet(urlsafe_b64encode(key.digest())) for key in keys])


class _RefusesUnreadable(DeferredAttribute):
    def __get__(self, instance: models.Model | None, cls: Any = None) -> Any:
        value = super().__get__(instance, cls)
        if instance is None or not isinstance(value, Unreadable):
            return value
        text = _(
            "A stored secret (%(model)s, %(field)s) cannot be decrypted, because SECRET_KEY is not "
            "the one that it was saved with. An administrator can set TIDECHAT_OLD_SECRET_KEY to "
            "that key, or have the secret set anew."
        )
        names = {"model": instance._meta.verbose_name, "field": self.field.verbose_name}
        raise CannotDecrypt(text % names)

    def __set__(self, instance: models.Model, value: object) -> None:
        """Without it, Python would read the instance's own dictionary and skip `__get__`."""
        instance.__dict__[self.field.attname] = value


class EncryptedField(models.TextField):
    """Equal texts are stored differently, so a filter can only ask whether it is empty."""

    descriptor_class = _RefusesUnreadable

    def from_db_value(self, value: str | None, *_context: object) -> str | Unreadable | None:
        return decrypt(value) if value else value

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, Unreadable):
            return value.stored
        text = super().get_prep_value(value)
        return encrypt(text, settings.SECRET_KEY) if text else text

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        return self.value_from_object(model_instance)

    def value_from_object(self, obj: models.Model) -> Any:
        """So that the form opens in which an unreadable secret can be replaced."""
        return DeferredAttribute(self).__get__(obj)

    def value_to_string(self, obj: models.Model) -> str:
        return str(getattr(obj, self.attname))

    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        kwargs["widget"] = forms.TextInput
        return super().formfield(*args, **kwargs)
