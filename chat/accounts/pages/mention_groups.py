"""Settings: groups such as @support."""

import re

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from chat.accounts import mention_groups
from chat.accounts.pages.forms import Form, flashing, posted
from chat.identity.actor import Actor

# Not at a mere space, or a full name would be taken for two other people.
_BETWEEN_USERNAMES = re.compile(r"[,;]|\s(?=@)")


class GroupForm(Form):
    name = forms.CharField(
        label=_("Name of the group"),
        max_length=mention_groups.MAX_NAME,
        widget=forms.TextInput({"placeholder": "@support", "autocapitalize": "none"}),
    )
    members = forms.CharField(
        label=_("People in it"), help_text=_("Usernames, separated by commas."), required=False
    )


@login_required
def overview(request: HttpRequest) -> HttpResponse:
    actor, form = Actor.of(request.user), GroupForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            typed = form.cleaned_data
            mention_groups.create(actor, typed["name"], _usernames(typed["members"]))
            messages.success(request, _("The group is made."))
            return redirect("mention-groups")
    groups = [
        (one, mention_groups.may_change(actor, one)) for one in mention_groups.all_groups(actor)
    ]
    return render(request, "accounts/mention_groups.html", {"groups": groups, "form": form})


@require_POST
@login_required
def change(request: HttpRequest, group_id: int) -> HttpResponse:
    actor, typed = Actor.of(request.user), request.POST
    if "delete" in typed:
        with flashing(request, _("The group is deleted.")):
            mention_groups.delete(actor, group_id)
        return redirect("mention-groups")
    with flashing(request, _("The group is changed.")):
        add, remove = _usernames(typed.get("add", "")), typed.getlist("remove")
        mention_groups.change(actor, group_id, name=typed.get("name"), add=add, remove=remove)
        return redirect("mention-groups")
    # It was refused, so the form opens again with what was typed.
    kept = {"group": group_id, "add": typed.get("add", ""), "name": typed.get("name", "")}
    return redirect(reverse("mention-groups", query=kept))


def _usernames(typed: str) -> list[str]:
    return [name for name in _BETWEEN_USERNAMES.split(typed) if name.strip()]
