from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_GET

from chat.identity.authentication import actor_of
from transfer.exporting import downloads


@require_GET
def export_chat(request: HttpRequest, chat_id: int) -> HttpResponseBase:
    format_name = request.GET.get("format", "json").lower()
    return downloads.chat_download(actor_of(request), chat_id, format_name)


@login_required
def own_data(request: HttpRequest) -> HttpResponse:
    return render(request, "transfer/own_data.html")


@require_GET
def export_own_data(request: HttpRequest) -> HttpResponseBase:
    return downloads.own_data_download(actor_of(request))
