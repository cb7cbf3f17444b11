"""Who gets what from every route and page. A new one needs a row here.

test_guests.py runs the same rows for guests.
"""

from typing import NamedTuple

from tests.access.scene import ENDPOINT, LATER, ROLES

OK, INVALID, LOG_IN, FORBIDDEN, HIDDEN, CONFLICT = 200, 400, 401, 403, 404, 409
# A page that sends the person back with an error message.
TOLD_NO = "told no"


def everyone(outcome, **exceptions):
    return dict.fromkeys(ROLES, outcome) | exceptions


def accounts(outcome, **exceptions):
    return everyone(outcome, deactivated=LOG_IN, anonymous=LOG_IN) | exceptions


def page(outcomes):
    """Pages, unlike downloads, take no token, and a bot has nothing else."""
    return outcomes | {"bot": LOG_IN}


PUBLIC = everyone(OK)
ANY_ACCOUNT = accounts(OK)
ANY_PERSON = accounts(OK, bot=FORBIDDEN)
ADMIN = accounts(FORBIDDEN, admin=OK)
MEMBERS = accounts(HIDDEN, owner=OK, member=OK)
OWNER = accounts(HIDDEN, owner=OK, member=FORBIDDEN)
AUTHOR = accounts(HIDDEN, owner=FORBIDDEN, member=OK)
ITS_OWNER = accounts(HIDDEN, member=OK)
ITS_OWNER_BY_BUTTON = page(accounts(TOLD_NO, member=OK))


class Row(NamedTuple):
    request: str
    outcomes: dict
    body: dict | None = None
    # The caller's login or token does not survive it.
    logs_out: bool = False
    # Whoever holds the link may learn the channel's title.
    tells_title: bool = False


CHAT = "/api/v1/chats/{chat}"
MESSAGE = CHAT + "/messages/{seq}"
VK = "/api/v1/chats/{vk_chat}/vk"
CUSTOMER = VK + "/conversations/1"
SAVED_ANSWER = {"title": "Hours", "text": "Until six."}
DESK = {"time_zone": "UTC", "hours": None, "deadline_minutes": 30, "automatic_answer": ""}
TEXT = {"text": "hello"}
CLICK = {"control": 0}
FILE = {"file": b"replaced by a picture"}
WHEN = {"send_at": LATER}
KEEP = {"history": {"type": "count", "value": 5000}}
ADDRESS = {"email": "dora@example.com"}
DAY_OFF = {"first": "2027-01-01"}
CONFIRMED = {"current_password": "{password}"}
UNLISTED_DEVICE = {"endpoint": ENDPOINT, "keys": {"p256dh": "", "auth": ""}}

TABLE = {
    "entry": [
        Row("GET /login", PUBLIC),
        Row("GET /signup", PUBLIC),
        Row("GET /password", PUBLIC),
        Row("GET {password_link}", PUBLIC),
        Row("GET {setup_link}", everyone(HIDDEN)),
        Row("POST /logout", PUBLIC, logs_out=True),
        Row("POST /api/v1/users", PUBLIC, {"username": "{new_name}", "password": "{password}"}),
        Row("POST /api/v1/password-resets", PUBLIC, {"account": "{member}"}),
        Row("GET /translations.js", PUBLIC),
        Row("GET /manifest.webmanifest", PUBLIC),
        Row("GET /service-worker.js", PUBLIC),
        Row("GET /healthz", PUBLIC),
        Row("GET /metrics", everyone(LOG_IN)),
        Row("GET /api/v1/", everyone(HIDDEN)),
        Row("GET /api/v1/docs", PUBLIC),
        Row("GET /api/v1/openapi.json", PUBLIC),
    ],
    "logging in": [
        Row("GET /login/sso", everyone(HIDDEN)),
        Row("GET /login/sso/callback", everyone(HIDDEN)),
        Row("POST /login/second-step", PUBLIC, {"code": "12345"}),
        Row("GET /login/challenge", PUBLIC),
        Row("GET {login_link}", PUBLIC),
        Row("GET /api/v1/me/factors", ANY_ACCOUNT),
        Row("GET /settings/security/confirm", page(ANY_ACCOUNT)),
        Row("GET /settings/security/factors", page(ANY_ACCOUNT)),
        Row("GET /settings/security/factors/new", page(ANY_ACCOUNT)),
        Row("GET /settings/security/factors/challenge", page(ANY_ACCOUNT)),
        Row("POST /settings/security/factors/{factor}/remove", ITS_OWNER_BY_BUTTON),
        Row("GET /settings/logging-in", page(ADMIN)),
        Row("POST /settings/logging-in", page(ADMIN), {"second_factor": "nobody"}),
        Row("POST /settings/people/{stranger}/ways-in", page(ADMIN)),
        Row("GET /api/v1/site/login-policy", ADMIN),
        Row("PUT /api/v1/site/login-policy", ADMIN, {"second_factor": "nobody"}),
        Row("GET /api/v1/site/users/{stranger}/factors", ADMIN),
        Row("DELETE /api/v1/site/users/{stranger}/factors", ADMIN),
        Row("DELETE /api/v1/site/users/{stranger}/sso", ADMIN),
    ],
    "account": [
        Row("GET /api/v1/users", ANY_ACCOUNT),
        Row("GET /api/v1/me", ANY_ACCOUNT),
        Row("PATCH /api/v1/me", ANY_ACCOUNT, {"display_name": "Somebody"}),
        Row("POST /api/v1/me/avatar", ANY_ACCOUNT, FILE),
        Row("DELETE /api/v1/me/avatar", ANY_ACCOUNT),
        Row("GET {avatar}", ANY_ACCOUNT),
        Row("GET /api/v1/me/settings", ANY_ACCOUNT),
        Row("PATCH /api/v1/me/settings", ANY_ACCOUNT, {"theme": "dark"}),
        Row("GET /api/v1/me/status", ANY_ACCOUNT),
        Row("PUT /api/v1/me/status", ANY_ACCOUNT, {"text": "Lunch"}),
        Row("DELETE /api/v1/me/status", ANY_ACCOUNT),
        Row("GET /api/v1/users/{actor.id}/profile", ANY_ACCOUNT),
        Row("GET /api/v1/me/blocks", ANY_ACCOUNT),
        Row("PUT /api/v1/me/blocks/{stranger}", ANY_ACCOUNT),
        Row("DELETE /api/v1/me/blocks/{stranger}", ANY_ACCOUNT),
        Row("PUT /api/v1/me/email", ANY_PERSON, CONFIRMED | {"email": ""}),
        # Everybody gets as far as being told that they have no address.
        Row("POST /api/v1/me/email/verification", accounts(INVALID)),
        Row("POST /settings/email/verify", page(accounts(TOLD_NO))),
        Row("GET {verification_link}", ITS_OWNER_BY_BUTTON),
        Row("GET /api/v1/me/logins", ANY_ACCOUNT),
        Row("DELETE /api/v1/me/logins/{login}", ITS_OWNER),
        Row("GET /api/v1/me/tokens", ANY_ACCOUNT),
        Row("POST /api/v1/me/tokens", ANY_PERSON, {"name": "script"}),
        Row(
            "POST /api/v1/me/tokens", ITS_OWNER | {"bot": FORBIDDEN}, {"name": "x", "bot": "{bot}"}
        ),
        Row("DELETE /api/v1/me/tokens/{token}", ITS_OWNER),
        Row("GET /api/v1/mention-groups", ANY_ACCOUNT),
        Row("POST /api/v1/mention-groups", ANY_ACCOUNT, {"name": "{new_name}"}),
        Row("PATCH /api/v1/mention-groups/{group}", ADMIN | {"member": OK}, {"add": []}),
        Row("DELETE /api/v1/mention-groups/{group}", ADMIN | {"member": OK}),
        Row("GET /api/v1/me/bots", ANY_ACCOUNT),
        Row("POST /api/v1/me/bots", ANY_PERSON, {"username": "{new_name}"}),
        Row("DELETE /api/v1/me/bots/{bot}", ITS_OWNER),
        Row("DELETE /api/v1/me/logins", ANY_ACCOUNT, logs_out=True),
        Row(
            "PUT /api/v1/me/password",
            ANY_PERSON,
            CONFIRMED | {"password": "{new_name}"},
            logs_out=True,
        ),
        Row("POST /api/v1/me/erase", ANY_PERSON, CONFIRMED, logs_out=True),
    ],
    "notifications": [
        Row("GET /notification-icon", PUBLIC),
        Row("GET /settings/notifications", page(ANY_ACCOUNT)),
        Row("GET /api/v1/push/key", ANY_ACCOUNT),
        Row("GET /api/v1/me/push", ANY_ACCOUNT),
        Row("POST /api/v1/me/push", accounts(INVALID), UNLISTED_DEVICE),
        Row("POST /api/v1/me/push/test", ANY_ACCOUNT),
        Row("DELETE /api/v1/me/push/{push_device}", ITS_OWNER),
        Row("GET /api/v1/me/notifications", ANY_ACCOUNT),
        Row("PATCH /api/v1/me/notifications", ANY_ACCOUNT, {"show_text": False}),
        Row(f"GET {CHAT}/notifications", MEMBERS),
        Row(f"PUT {CHAT}/notifications", MEMBERS, {"level": "everything"}),
    ],
    "settings": [
        Row("GET /settings", page(ANY_ACCOUNT)),
        Row("GET /settings/hours", page(ANY_ACCOUNT)),
        Row("POST /settings/hours/days-off/remove", page(ANY_ACCOUNT), DAY_OFF),
        Row("POST /settings/avatar", page(ANY_ACCOUNT), FILE),
        Row("POST /settings/blocks", page(ANY_ACCOUNT), {"username": "{stranger}"}),
        Row("GET /settings/security", page(ANY_ACCOUNT)),
        Row("GET /settings/security/delete", page(ANY_ACCOUNT)),
        Row("POST /settings/logins/{login}/end", ITS_OWNER_BY_BUTTON),
        Row("GET /settings/groups", page(ANY_ACCOUNT)),
        Row("POST /settings/groups/{group}", ITS_OWNER_BY_BUTTON | {"admin": OK}),
        Row("GET /settings/tokens", page(ANY_ACCOUNT)),
        Row("POST /settings/tokens/{token}/revoke", ITS_OWNER_BY_BUTTON),
        Row("POST /settings/bots/{bot}/delete", ITS_OWNER_BY_BUTTON),
        Row("POST /settings/logins/end", page(ANY_ACCOUNT), logs_out=True),
    ],
    "site": [
        Row("GET /api/v1/site/users", ADMIN),
        Row("PATCH /api/v1/site/users/{stranger}", ADMIN, {"is_staff": True}),
        Row("PATCH /api/v1/site/users/{stranger}", ADMIN, {"is_active": False}),
        Row("PATCH /api/v1/site/users/{stranger}", ADMIN, {}),
        Row("PATCH /api/v1/site/users/{stranger}", ADMIN, {"hand_over_to": "{member}"}),
        Row("GET /api/v1/site/users/{stranger}/dependents", ADMIN),
        Row("POST /api/v1/site/users/{stranger}/password-link", ADMIN),
        Row("PATCH /api/v1/site/users/{stranger}", ADMIN, {"guest": True, "add_to": ["{chat}"]}),
        Row("POST /api/v1/site/users/{stranger}/offboard", ADMIN, {}),
        Row("POST /settings/people/{stranger}/guest", page(ADMIN), {"channels": "{chat}"}),
        Row("POST /settings/people/{stranger}/offboard", page(ADMIN)),
        Row("PUT /api/v1/site/users/{addressee}/verified-email", ADMIN, ADDRESS),
        Row("DELETE /api/v1/site/users/{addressee}/verified-email", ADMIN),
        Row("POST /settings/people/{addressee}/email", page(ADMIN), ADDRESS),
        Row("GET /api/v1/site/channels", ADMIN),
        Row("PATCH /api/v1/site/channels/{chat}", ADMIN, {"owner": "{member}"}),
        Row("PATCH /api/v1/site/channels/{chat}", ADMIN, {"is_default": False}),
        Row("GET /api/v1/site/invitations", ADMIN),
        Row("POST /api/v1/site/invitations", ADMIN, {}),
        Row("DELETE /api/v1/site/invitations/{invitation}", ADMIN),
        Row("GET /api/v1/site/audit", ADMIN),
        Row("GET /api/v1/site/audit/export", ADMIN),
        Row("GET /settings/audit", page(ADMIN)),
        Row("GET /settings/audit?export=csv", page(ADMIN)),
        Row("GET /settings/people", page(ADMIN)),
        Row("POST /settings/people", page(ADMIN), {"days": 1}),
        Row("POST /settings/people/{stranger}", page(ADMIN), {"do": "promote"}),
        Row("POST /settings/invitations/{invitation}/revoke", page(ADMIN)),
        Row("GET /settings/channels", page(ADMIN)),
        Row("POST /settings/channels/{chat}", page(ADMIN), {"owner": "{member}"}),
    ],
    "chats": [
        Row("GET /", page(ANY_ACCOUNT)),
        Row("GET /chats/{chat}", page(MEMBERS)),
        Row("POST /chats/{chat}/join", page(MEMBERS)),
        Row("GET /api/v1/chats", ANY_ACCOUNT),
        Row("POST /api/v1/chats", ANY_ACCOUNT, {"kind": "saved"}),
        Row("GET /api/v1/channels", ANY_ACCOUNT),
        Row("GET /api/v1/similar-chats?title=plans", ANY_ACCOUNT),
        Row(f"GET {CHAT}", MEMBERS),
        Row(f"PATCH {CHAT}", MEMBERS, {"muted": True}),
        Row(f"PATCH {CHAT}", OWNER, {"topic": "new"}),
        Row(f"PATCH {CHAT}", OWNER, {"archived": True}),
        Row(f"DELETE {CHAT}", OWNER),
        Row(f"GET {CHAT}/members", MEMBERS),
        Row(f"GET {CHAT}/members?q=a", MEMBERS),
        Row("GET /api/v1/users?outside={chat}", MEMBERS),
        Row(f"POST {CHAT}/members", MEMBERS, {"username": "{stranger}"}),
        Row(f"PATCH {CHAT}/members", MEMBERS, {"add": ["{stranger}"]}),
        Row(f"PATCH {CHAT}/members/{{member}}", OWNER, {"role": "admin"}),
        Row(f"GET {CHAT}/members/{{member}}/dependents", MEMBERS),
        Row(f"GET {CHAT}/members/{{cast.deactivated.username}}/dependents", OWNER),
        Row(f"DELETE {CHAT}/members/{{member}}", MEMBERS),
        Row(f"DELETE {CHAT}/members/{{cast.deactivated.username}}", OWNER),
        Row(f"GET {CHAT}/invite-links", OWNER),
        Row(f"POST {CHAT}/invite-links", OWNER, {}),
        Row(f"DELETE {CHAT}/invite-links/{{invite_link}}", OWNER),
        Row("GET /join/{invite_link}", page(ANY_ACCOUNT), tells_title=True),
        Row("POST /api/v1/invite-links/{invite_link}/accept", ANY_ACCOUNT, tells_title=True),
    ],
    "messages": [
        Row(f"GET {CHAT}/messages", MEMBERS),
        Row(f"POST {CHAT}/messages", MEMBERS, TEXT),
        Row(f"GET {MESSAGE}", MEMBERS),
        Row(f"PATCH {MESSAGE}", AUTHOR, TEXT),
        Row(f"DELETE {MESSAGE}", MEMBERS),
        Row(f"GET {MESSAGE}/replies", MEMBERS),
        Row(f"PUT {MESSAGE}/reactions/👍", MEMBERS),
        Row(f"DELETE {MESSAGE}/reactions/👍", MEMBERS),
        Row(f"PUT {MESSAGE}/pin", MEMBERS),
        Row(f"DELETE {MESSAGE}/pin", MEMBERS),
        Row(f"GET {CHAT}/pins", MEMBERS),
        Row(f"PUT {MESSAGE}/keep", MEMBERS),
        Row(f"DELETE {MESSAGE}/keep", MEMBERS),
        Row(f"GET {CHAT}/kept", MEMBERS),
        Row(f"GET {CHAT}/sent?client_id=1", MEMBERS),
        Row(f"GET {CHAT}/completions?q=@", MEMBERS),
        Row(f"GET {CHAT}/messages?view=main", MEMBERS),
        Row(f"POST {CHAT}/messages", MEMBERS, TEXT | {"thread": "{seq}"}),
        Row(f"GET {CHAT}/threads", MEMBERS),
        Row(f"GET {CHAT}/threads/{{seq}}", MEMBERS),
        Row(f"PUT {CHAT}/threads/{{seq}}/follow", MEMBERS),
        Row(f"DELETE {CHAT}/threads/{{seq}}/follow", MEMBERS),
        Row(f"POST {CHAT}/read", MEMBERS, {"seq": 1, "thread": "{seq}"}),
        Row(f"POST {CHAT}/read", MEMBERS, {"seq": 1}),
        Row(f"POST {CHAT}/typing", MEMBERS),
        Row(f"POST {CHAT}/files", MEMBERS, FILE),
        Row("GET /files/{chat}/{file}", MEMBERS),
        Row("GET /files/{chat}/unsent/{upload}", ITS_OWNER),
        Row("GET /api/v1/emoji", ANY_ACCOUNT),
        Row("GET /search?q=secret", page(ANY_ACCOUNT)),
        Row("GET /api/v1/search?q=secret", ANY_ACCOUNT),
        Row("GET /api/v1/search?q=secret&chat_id={chat}", MEMBERS),
        Row("GET /api/v1/search/suggestions?q=secert", ANY_ACCOUNT),
        Row("GET /api/v1/search/suggestions?q=secert&chat_id={chat}", MEMBERS),
    ],
    "inbox": [
        Row("GET /unread", page(ANY_ACCOUNT)),
        Row("GET /saved", page(ANY_ACCOUNT)),
        Row("GET /api/v1/inbox", ANY_ACCOUNT),
        Row("POST /api/v1/inbox/done", MEMBERS, {"sources": [{"chat_id": "{chat}", "seq": 1}]}),
        Row(f"POST {CHAT}/unread", MEMBERS, {"seq": "{seq}"}),
        Row("POST /api/v1/read-all", ANY_ACCOUNT),
        Row("POST /api/v1/read-all/undo", accounts(INVALID, member=OK), {"undo": "{all_read}"}),
        Row(f"PUT {MESSAGE}/save", MEMBERS),
        Row("GET /api/v1/saved", ANY_ACCOUNT),
        Row(f"DELETE {MESSAGE}/save", MEMBERS),
        Row(f"POST {MESSAGE}/forward", MEMBERS, {"chat_id": "{chat}"}),
    ],
    "delayed": [
        Row("GET /scheduled", page(ANY_ACCOUNT)),
        Row("POST /api/v1/delayed", MEMBERS, {"chat_id": "{chat}"} | TEXT | WHEN),
        Row(
            "POST /api/v1/delayed/reminders", MEMBERS, {"chat_id": "{chat}", "seq": "{seq}"} | WHEN
        ),
        Row("GET /api/v1/delayed/{delayed}", ITS_OWNER),
        Row("GET /api/v1/delayed", ANY_ACCOUNT),
        Row("GET /scheduled/week", page(ANY_ACCOUNT)),
        Row("GET /api/v1/delayed/week", ANY_ACCOUNT),
        Row("POST /api/v1/delayed/{delayed}/move", ITS_OWNER, {"to": LATER}),
        Row("GET /api/v1/delayed/counts", ANY_ACCOUNT),
        Row("GET /api/v1/delayed/sent", ANY_ACCOUNT),
        Row("GET /api/v1/delayed/presets", ANY_ACCOUNT),
        Row("GET /api/v1/delayed/presets?chat_id={chat}", MEMBERS),
        Row("POST /api/v1/delayed/preview", ANY_ACCOUNT, WHEN),
        Row("POST /api/v1/delayed/batch", ANY_ACCOUNT, {"action": "cancel", "ids": []}),
        Row("POST /api/v1/delayed/batch/preview", ANY_ACCOUNT, {"ids": []} | WHEN),
        Row("POST /api/v1/delayed/{delayed}/preview", ITS_OWNER, TEXT),
        Row("PATCH /api/v1/delayed/{delayed}", ITS_OWNER, TEXT),
        Row("DELETE /api/v1/delayed/{delayed}", ITS_OWNER),
        Row("POST /api/v1/delayed/{delayed}/send", ITS_OWNER),
        Row("POST /api/v1/delayed/{delayed}/pause", ITS_OWNER),
        Row("POST /api/v1/delayed/{delayed}/resume", ITS_OWNER),
        Row("POST /api/v1/delayed/{delayed}/skip", ITS_OWNER),
        Row("POST /api/v1/delayed/{left_behind}/send", accounts(HIDDEN)),
    ],
    "sidebar": [
        Row("GET /api/v1/me/sidebar", ANY_ACCOUNT),
        Row("POST /api/v1/me/sidebar/sections", ANY_ACCOUNT, {"name": "{new_name}"}),
        Row(
            "POST /api/v1/me/sidebar/sections", MEMBERS, {"name": "{new_name}", "chat_id": "{chat}"}
        ),
        Row("PATCH /api/v1/me/sidebar/sections/{section}", ITS_OWNER, {"collapsed": True}),
        Row("DELETE /api/v1/me/sidebar/sections/{section}", ITS_OWNER),
        Row(f"PUT {CHAT}/section", MEMBERS, {"section": "favourites"}),
    ],
    "retention": [
        Row("GET /settings/history", page(ANY_ACCOUNT)),
        Row("POST /api/v1/me/settings/preview", ANY_ACCOUNT, KEEP),
        Row(f"GET {CHAT}/retention", MEMBERS),
        Row(f"POST {CHAT}/retention/preview", MEMBERS, KEEP),
        Row(f"GET {CHAT}/retention/preview/lift", MEMBERS),
        Row(f"GET {CHAT}/retention/preview/leave", MEMBERS),
        Row(f"PUT {CHAT}/retention/override", MEMBERS, KEEP),
        Row(f"PUT {CHAT}/retention/rule", OWNER, KEEP),
        # The owner gets as far as being told that no change is waiting.
        Row(f"POST {CHAT}/retention/confirm", OWNER | {"owner": CONFLICT}, {}),
        Row(f"PUT {CHAT}/retention/hold", OWNER | {"admin": OK}),
        Row("DELETE /api/v1/chats/{held_chat}/retention/hold", OWNER | {"admin": OK}),
        Row("GET /api/v1/site/retention", ADMIN),
        Row("POST /api/v1/site/retention/preview", ADMIN, {"hold": False}),
        Row("PATCH /api/v1/site/retention", ADMIN, {"hold": False}),
    ],
    "integrations": [
        Row(f"GET {CHAT}/export", MEMBERS),
        Row("GET /chats/{chat}/export", MEMBERS),
        Row("GET /api/v1/me/export", ANY_ACCOUNT),
        Row("GET /settings/data", page(ANY_ACCOUNT)),
        Row("GET /settings/data/export", ANY_ACCOUNT),
        Row(f"GET {CHAT}/webhooks", MEMBERS),
        Row(f"POST {CHAT}/webhooks", MEMBERS, {"name": "alerts"}),
        Row(f"POST {CHAT}/webhooks/{{webhook[0].pk}}/take-over", OWNER),
        Row(f"DELETE {CHAT}/webhooks/{{webhook[0].pk}}", OWNER),
        Row("POST /hooks/{webhook[1]}", PUBLIC, TEXT),
        # Its methods are crossed with the roles in test_slack_api.py.
        Row("POST /slack/api/api.test", PUBLIC),
        Row("POST /slack/uploads/guess", everyone(HIDDEN)),
        Row("POST /slack/responses/guess", everyone(HIDDEN)),
        Row("GET /settings/commands", page(ANY_ACCOUNT)),
        Row("POST /settings/commands/{command}/remove", ITS_OWNER_BY_BUTTON),
        Row("GET /api/v1/me/commands", ANY_ACCOUNT),
        Row("POST /api/v1/me/commands", ITS_OWNER, {"bot": "{bot}", "name": "deploy"}),
        Row("DELETE /api/v1/me/commands/{command}", ITS_OWNER),
        Row(f"POST {CHAT}/commands", MEMBERS, {"text": "/mute"}),
        # Members get as far as being told that it has no such buttons, or that the bot is away.
        Row(
            f"POST {MESSAGE}/clicks",
            MEMBERS | {"owner": CONFLICT, "member": CONFLICT},
            CLICK | {"version": 1},
        ),
        Row(
            f"POST {CHAT}/ephemeral/clicks",
            accounts(HIDDEN, member=CONFLICT),
            CLICK | {"ticket": "{ephemeral}"},
        ),
        Row("POST /hooks/guess", everyone(HIDDEN), TEXT),
        Row("POST /api/v1/chats/{vk_chat}/messages/{seq}/vk-reply", MEMBERS, TEXT),
        Row(
            "POST /vk/callback",
            everyone(FORBIDDEN),
            {"type": "message_new", "group_id": "{vk_chat}"},
        ),
    ],
    "desk": [
        Row("GET /api/v1/vk/links", ANY_ACCOUNT),
        Row("GET /chats/{vk_chat}/desk", page(MEMBERS)),
        Row("GET {customer_picture}", MEMBERS),
        Row(f"GET {VK}/conversations", MEMBERS),
        Row(f"GET {CUSTOMER}/earlier", MEMBERS),
        Row(f"POST {CUSTOMER}/answers", MEMBERS, TEXT),
        Row(f"PUT {CUSTOMER}/assignee", MEMBERS, {"username": "{member}"}),
        Row(f"DELETE {CUSTOMER}/assignee", MEMBERS),
        Row(f"POST {CUSTOMER}/close", MEMBERS),
        Row(f"POST {CUSTOMER}/reopen", MEMBERS),
        Row(f"POST {CUSTOMER}/typing", MEMBERS),
        Row(f"POST {VK}/desk", OWNER),
        Row(f"GET {VK}/settings", MEMBERS),
        Row(f"PUT {VK}/settings", OWNER, DESK),
        Row(f"GET {VK}/response-times", MEMBERS),
        Row(f"GET {VK}/saved-answers", MEMBERS),
        Row(f"POST {VK}/saved-answers", MEMBERS, SAVED_ANSWER),
        Row(f"PUT {VK}/saved-answers/{{saved_answer}}", MEMBERS, SAVED_ANSWER),
        Row(f"DELETE {VK}/saved-answers/{{saved_answer}}", MEMBERS),
    ],
}
