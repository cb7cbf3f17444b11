"""Who is calling, and who else there is."""

from chat.errors import NotFound
from chat.identity import people
from chat.identity.visibility import people_for
from chat.messages.compose import storable
from chat.storage.clock import now_ms
from chat.storage.limits import throttle
from integrations.slack import ids, outgoing
from integrations.slack.controls import Json
from integrations.web_api.call import Call
from integrations.web_api.channels import find_user
from integrations.web_api.objects import picture_of, users_of
from integrations.web_api.paging import MAX_LIMIT, page_of
from integrations.web_api.registry import method


@method("api.test")
def echo(call: Call) -> Json:
    args = {name: storable(str(value)) for name, value in call.args.items() if name != "token"}
    reply: Json = {"args": {storable(name): value for name, value in args.items()}}
    return reply | {"ok": False, "error": args["error"]} if args.get("error") else reply


@method("auth.test")
def who_am_i(call: Call) -> Json:
    """A person's token gets a `bot_id` too: without one, Bolt would answer its own messages."""
    return {
        "url": f"{call.site}/",
        "team": "Tidechat",
        "team_id": ids.TEAM,
        "user": people.by_id([call.actor.id])[call.actor.id]["username"],
        "user_id": ids.of_user(call.actor.id),
        "bot_id": outgoing.bot_ids(call.actor.id)["bot_id"],
        "is_enterprise_install": False,
    }


@method("users.list")
def list_users(call: Call) -> Json:
    everyone = people_for(call.actor).filter(is_erased=False).select_related("settings")
    found, rest = page_of(call, everyone, MAX_LIMIT)
    return {"members": users_of(call.actor, found, call.site), "cache_ts": now_ms() // 1000} | rest


@method("users.info")
def user_info(call: Call) -> Json:
    return {"user": users_of(call.actor, [find_user(call.actor, call.text("user"))], call.site)[0]}


@method("users.lookupByEmail")
def look_up_by_email(call: Call) -> Json:
    throttle("email-lookup", call.actor.id, limit=300, seconds=60)
    email = call.required("email")
    user = people_for(call.actor).filter(email__iexact=email, is_active=True).order_by("pk").first()
    if user is None:
        raise NotFound("Nobody has this address.", code="users_not_found")
    (shown,) = users_of(call.actor, [user], call.site)
    shown["profile"]["email"] = user.email
    return {"user": shown}


@method("bots.info")
def bot_info(call: Call) -> Json:
    number = ids.number_in(call.text("bot"), "B") if call.text("bot") else call.actor.id
    bot = people_for(call.actor).filter(pk=number or 0, is_erased=False).first()
    if bot is None or not (bot.is_bot or bot.pk == call.actor.id):
        raise NotFound("No bot has this id.", code="bot_not_found")
    known = outgoing.bot_ids(bot.pk)
    shown = {
        "id": known["bot_id"],
        "app_id": known["app_id"],
        "user_id": ids.of_user(bot.pk),
        "name": bot.name,
        "deleted": not bot.is_active,
        "updated": int(bot.date_joined.timestamp()),
        "icons": {f"image_{size}": picture_of(bot, call.site) for size in (36, 48, 72)},
    }
    return {"bot": shown}
