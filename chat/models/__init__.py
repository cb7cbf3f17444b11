from chat.models.audit_entry import AuditEntry
from chat.models.chat import Chat, ChatMember
from chat.models.invitation import Invitation
from chat.models.login import LoginPolicy, RecoveryCode, SecondFactor, SsoIdentity
from chat.models.mention_group import MentionGroup
from chat.models.saved_item import SavedItem
from chat.models.sidebar import SidebarPlace, SidebarSection
from chat.models.user import ApiToken, Block, User, UserSettings

__all__ = [
    "ApiToken",
    "AuditEntry",
    "Block",
    "Chat",
    "ChatMember",
    "Invitation",
    "LoginPolicy",
    "MentionGroup",
    "RecoveryCode",
    "SavedItem",
    "SecondFactor",
    "SidebarPlace",
    "SidebarSection",
    "SsoIdentity",
    "User",
    "UserSettings",
]
