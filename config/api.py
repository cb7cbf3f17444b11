from chat.web.api import Api

api = Api()

for module in (
    "chat.accounts",
    "chat.rooms",
    "chat.invite_links",
    "chat.unread",
    "chat.messages",
    "chat.files",
    "chat.search",
    "retention",
    "delayed",
    "transfer",
    "vk_pipeline",
):
    api.add_router("", f"{module}.api.router")
