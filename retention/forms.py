"""The question that the first start asks the administrator."""

from django import forms
from django.conf import settings
from django.forms.renderers import TemplatesSetting

from chat.models import User
from retention import wording
from retention.models import SitePolicy
from retention.rule import Keep


class FirstStartForm(forms.Form):
    template_name = "retention/first_start.html"
    default_renderer = TemplatesSetting

    # No answer keeps everything.
    history = forms.ChoiceField(choices=[("members", "members"), ("all", "all")], required=False)

    @property
    def default_amount(self) -> str:
        return wording.amount(Keep("count", settings.TIDECHAT_HISTORY_DEFAULT_COUNT))

    def save(self, _administrator: User) -> None:
        automatic = self.cleaned_data["history"] == "members"
        SitePolicy.objects.update_or_create(defaults={"automatic": automatic})
