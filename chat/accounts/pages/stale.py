"""A form that has been open for a while must not undo what was changed elsewhere meanwhile."""

from typing import Any

from django import forms

MANY_VALUES = (forms.MultiValueField, forms.MultipleChoiceField, forms.ModelMultipleChoiceField)


class SavesOnlyChanges(forms.BaseForm):
    """The page carries each field's first value. A field that still has it takes the stored one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if self.is_bound and self.add_initial_prefix(name) not in self.data:
                continue
            is_simple = not isinstance(field, MANY_VALUES)
            is_secret = isinstance(field.widget, forms.PasswordInput)
            if is_simple and not (is_secret or field.disabled):
                field.show_hidden_initial = True

    def full_clean(self) -> None:
        untouched = [
            one
            for one in self
            if one.html_initial_name in self.data and one.name not in self.changed_data
        ]
        if untouched:
            self.data = self.data.copy()  # type: ignore[attr-defined]
        for one in untouched:
            stored = one.field.prepare_value(one.initial)
            for name in (one.html_name, one.html_initial_name):
                self.data[name] = "" if stored is None else str(stored)  # type: ignore[index]
        super().full_clean()
