from django.urls import path

from chat.accounts.pages import entry, reset

urlpatterns = [
    path("login", entry.log_in, name="login"),
    path("logout", entry.log_out, name="logout"),
    path("signup", entry.sign_up, name="signup"),
    path("setup/<secret>", entry.set_up, name="setup"),
    path("password", reset.ask_for_link, name="reset-password"),
    path("password/<token>", reset.set_password, name="set-password"),
]
