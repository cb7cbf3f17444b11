"""All the values that MySQL holds encrypted, for when the secret key changes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.db.models import ExpressionWrapper, F, QuerySet, TextField, Value

from chat.models.encrypted import EncryptedField, decrypt, encrypt

ADVICE = (
    "Set SECRET_KEY, or TIDECHAT_OLD_SECRET_KEY, to the key that they were saved with. If that is "
    "lost, enter VK tokens anew, and reset people's second factors."
)


@dataclass
class Survey:
    current: int = 0
    # Those that only an old key opens.
    outdated: int = 0
    # By what they are, such as "VK community: access token".
    unreadable: Counter[str] = field(default_factory=Counter)

    def name_unreadable(self) -> str:
        listed = ", ".join(f"{count} of “{name}”" for name, count in self.unreadable.items())
        return f"Some stored secrets cannot be decrypted: {listed}."


def survey() -> Survey:
    found = Survey()
    for rows, column in _columns():
        for _pk, stored in _stored(rows, column):
            if isinstance(decrypt(stored, [settings.SECRET_KEY]), str):
                found.current += 1
            elif isinstance(decrypt(stored), str):
                found.outdated += 1
            else:
                found.unreadable[_name(column)] += 1
    return found


@transaction.atomic
def reencrypt(new_key: str, other_old_keys: Sequence[str] = ()) -> Survey:
    """Says how it found them. What no key opens is left as it is."""
    found = Survey()
    old_keys = [settings.SECRET_KEY, *settings.TIDECHAT_OLD_SECRET_KEYS, *other_old_keys]
    for rows, column in _columns():
        for pk, stored in _stored(rows.select_for_update(), column):
            if isinstance(decrypt(stored, [new_key]), str):
                found.current += 1
            elif isinstance(text := decrypt(stored, old_keys), str):
                as_it_is = Value(encrypt(text, new_key), TextField())
                found.outdated += rows.filter(pk=pk).update(**{column.name: as_it_is})
            else:
                found.unreadable[_name(column)] += 1
    return found


def _columns() -> Iterator[tuple[QuerySet[Any], EncryptedField]]:
    for model in apps.get_models():
        for column in model._meta.local_fields:
            if isinstance(column, EncryptedField):
                yield model._base_manager.all(), column


def _stored(rows: QuerySet[Any], column: EncryptedField) -> list[tuple[Any, str]]:
    not_decrypted = ExpressionWrapper(F(column.name), TextField())
    return [(pk, stored) for pk, stored in rows.values_list("pk", not_decrypted) if stored]


def _name(column: EncryptedField) -> str:
    return f"{column.model._meta.verbose_name}: {column.verbose_name}"
