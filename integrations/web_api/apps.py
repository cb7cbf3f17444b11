"""What only an app does: connecting, showing something to one person, and opening views."""

from contextlib import suppress

from django.utils import translation
from django.utils.translation import gettext as _
from msgspec.structs import replace

from chat.errors import NotFound, TidechatError
from chat.history.record import Body
from chat.models import UserSettings
from chat.rooms import access
from integrations.interactions import ephemeral
from integrations.interactions.origin import Origin
from integrations.slack.controls import Json
from integrations.socket_mode.tickets import Ticket, socket_url
from integrations.web_api.call import Call
from integrations.web_api.channels import find_user
from integrations.web_api.posting import new_body
from integrations.web_api.registry import method


@method("apps.connections.open")
def open_connection(call: Call) -> Json:
    assert call.credential
    return {"url": socket_url(Ticket(call.credential, call.site))}


@method("chat.postEphemeral", user_not_found="user_not_in_channel")
def post_ephemeral(call: Call) -> Json:
    access.require_writer(call.actor, call.chat_id)
    body, ts = new_body(call, call.args), ephemeral.new_ts()
    user_id = find_user(call.actor, call.text("user")).pk
    ephemeral.show(Origin(call.actor.id, call.chat_id, user_id, body.thread, ephemeral=ts), body)
    return {"message_ts": ts}


@method("dialog.open")
@method("views.open")
@method("views.publish")
@method("views.push")
@method("views.update")
def refuse_views(call: Call) -> Json:
    """Whoever is waiting for the form is told too."""
    with suppress(TidechatError):
        origin = replace(Origin.signed_in(call.text("trigger_id")), ephemeral="")
        if origin.bot_id == call.actor.id:
            chosen = UserSettings.of(origin.user_id)
            with translation.override(chosen.language or chosen.browser_language or None):
                text = _("This bot tried to open a form, and Tidechat cannot show those.")
            ephemeral.show(origin, Body(text=text))
    raise NotFound("Tidechat does not support modals or the home tab.", code="unknown_method")
