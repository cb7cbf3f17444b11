"""The manifest and the service worker. Browsers keep their addresses, so these hold no version."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path

SEA = "#0c303c"
ICONS = [("app-192", 192, "any"), ("app-512", 512, "any"), ("app-maskable", 512, "maskable")]


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{name}.png"), "sizes": f"{side}x{side}", "purpose": purpose}
        for name, side, purpose in ICONS
    ]
    app = {
        "id": "/",
        "name": "Tidechat",
        "start_url": "/",
        "display": "standalone",
        "background_color": SEA,
        "theme_color": SEA,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


def service_worker(request: HttpRequest) -> HttpResponse:
    source = Path(str(finders.find("js/notifications/worker.js")))
    return HttpResponse(source.read_bytes(), content_type="text/javascript")


def notification_icon(request: HttpRequest) -> HttpResponse:
    return redirect(static("icons/app-192.png"))


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker),
    path("notification-icon", notification_icon),
]
