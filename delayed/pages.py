from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from chat.web.pages import living_page


@login_required
def scheduled(request: HttpRequest) -> HttpResponse:
    return living_page(request, _("Scheduled"))
