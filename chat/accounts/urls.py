from django.urls import path

from chat.accounts.pages import (
    channels,
    entry,
    mention_groups,
    people,
    person,
    profile,
    reset,
    security,
    tokens,
)

urlpatterns = [
    path("login", entry.log_in, name="login"),
    path("logout", entry.log_out, name="logout"),
    path("signup", entry.sign_up, name="signup"),
    path("setup/<secret>", entry.set_up, name="setup"),
    path("password", reset.ask_for_link, name="reset-password"),
    path("password/<token>", reset.set_password, name="set-password"),
    path("avatars/<int:user_id>/<version>", profile.avatar, name="avatar"),
    path("settings", profile.edit, name="settings"),
    path("settings/avatar", profile.change_avatar, name="change-avatar"),
    path("settings/blocks", profile.change_block, name="change-block"),
    path("settings/security", security.overview, name="security"),
    path("settings/security/delete", security.erase, name="delete-account"),
    path("settings/logins/end", security.log_out_everywhere, name="log-out-everywhere"),
    path("settings/logins/<login_id>/end", security.end_login, name="end-login"),
    path("settings/tokens", tokens.overview, name="tokens"),
    path("settings/tokens/<int:token_id>/revoke", tokens.revoke, name="revoke-token"),
    path("settings/bots/<username>/delete", tokens.delete_bot, name="delete-bot"),
    path("settings/groups", mention_groups.overview, name="mention-groups"),
    path("settings/groups/<int:group_id>", mention_groups.change, name="change-mention-group"),
    path("settings/people", people.overview, name="people"),
    path("settings/people/<username>", person.manage, name="person"),
    path(
        "settings/invitations/<int:invitation_id>/revoke",
        people.revoke_invitation,
        name="revoke-site-invitation",
    ),
    path("settings/channels", channels.overview, name="site-channels"),
    path("settings/channels/<int:chat_id>", channels.change, name="change-site-channel"),
]
