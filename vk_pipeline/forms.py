import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from chat.models.encrypted import CannotDecrypt
from vk_pipeline.models import Community

COMMUNITY_ADDRESS = re.compile(
    r"(?:(?:https?://)?(?:\w+\.)?vk\.(?:com|ru)/)?(?:club|public|event|-)?([0-9]+)/?", re.IGNORECASE
)
KEPT = _("It is never shown again. Leave it empty to keep the saved one.")


class CommunityIdField(forms.IntegerField):
    widget = forms.TextInput
    default_error_messages = {
        "invalid": _("Enter the community's number, as in vk.com/club123, not its short name.")
    }

    def to_python(self, value: Any) -> int | None:
        match = COMMUNITY_ADDRESS.fullmatch(str(value).strip())
        return super().to_python(match[1] if match else value)


def _write_only() -> forms.PasswordInput:
    return forms.PasswordInput({"autocomplete": "new-password", "class": "vTextField"})


class CommunityForm(forms.ModelForm):  # type: ignore[type-arg]
    group_id = CommunityIdField(
        label=_("Community id"), min_value=1, help_text=_("Its number, or vk.com/club123.")
    )
    token = forms.CharField(
        label=_("Access token"), required=False, widget=_write_only(), help_text=KEPT
    )
    secret = forms.CharField(
        label=_("Secret key"), required=False, widget=_write_only(), help_text=KEPT
    )

    class Meta:
        model = Community
        fields = ("group_id", "chat", "token", "source", "paused", "confirmation", "secret")

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        """Or leaving a secret as it is would be recorded as a change of it."""
        is_secret = field_name in {"token", "secret"}
        return "" if is_secret else super().get_initial_for_field(field, field_name)

    def clean_token(self) -> str:
        token: str = self.cleaned_data["token"] or self._saved("token")
        if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise forms.ValidationError(_("Paste the community's access token, and nothing else."))
        return token

    def clean_secret(self) -> str:
        return str(self.cleaned_data["secret"] or self._saved("secret"))

    def _saved(self, name: str) -> str:
        try:
            return str(getattr(self.instance, name))
        except CannotDecrypt:
            return ""

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("source") == Community.Source.CALLBACK:
            for name in ("confirmation", "secret"):
                if name not in self.errors and not self.cleaned_data[name]:
                    self.add_error(name, _("The Callback API needs this."))
