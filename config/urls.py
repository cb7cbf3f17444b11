from django.contrib import admin
from django.urls import include, path
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

from chat.web.error_responses import error_response, server_error
from config.api import api

catalog = conditional_page(JavaScriptCatalog.as_view(packages=["chat"]))

urlpatterns = [
    path("api/v1/", api.urls),
    # Routes are tried in turn, and bots and webhooks call far more often than pages are opened.
    path("", include("integrations.urls")),
    path("", include("chat.web.pages")),
    path("", include("chat.accounts.urls")),
    path("", include("chat.messages.downloads")),
    path("", include("chat.invite_links.pages")),
    path("", include("chat.web.installable")),
    path("", include("attention.pages")),
    path("", include("retention.urls")),
    path("", include("delayed.urls")),
    path("", include("transfer.urls")),
    path("", include("vk_pipeline.urls")),
    path("", include("ops.urls")),
    path("translations.js", catalog, name="javascript-catalog"),
    path("admin/", admin.site.urls),
]

handler400 = handler403 = handler404 = error_response
handler500 = server_error
