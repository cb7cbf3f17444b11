from django.contrib import admin
from django.contrib.auth.models import Group

from chat.admin import audit, chats, logins, members, mention_groups, sidebar, users

__all__ = ["audit", "chats", "logins", "members", "mention_groups", "sidebar", "users"]

admin.site.site_header = admin.site.site_title = "Tidechat"
# An administrator may do everything, so there are no permissions to group.
admin.site.unregister(Group)
