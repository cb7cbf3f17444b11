"""The search page. Its script asks the API for the results."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path


@login_required
def search(request: HttpRequest) -> HttpResponse:
    return render(request, "rooms/search.html")


urlpatterns = [path("search", search, name="search")]
