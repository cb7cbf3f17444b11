from chat.web.api import Api

api = Api()

# Django tries the routes in turn, so the busiest come first.
for module in (
    "chat.messages",
    "chat.threads",
    "chat.inbox",
    "chat.unread",
    "chat.accounts",
    "chat.rooms",
    "chat.sidebar",
    "chat.invite_links",
    "chat.files",
    "search",
    "attention",
    "retention",
    "delayed.selection",  # Or "batch" and "week" would be taken for ids.
    "delayed.calendar",
    "delayed",
    "transfer",
    "integrations",
    "vk_pipeline",
):
    api.add_router("", f"{module}.api.router")
