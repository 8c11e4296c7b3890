from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from analysis.accounts.log import LogFilter, lines_of, readable_by
from analysis.models import User
from analysis.views.accounts import for_administrators


@for_administrators
def index(request: HttpRequest, officer: User) -> HttpResponse:
    form = LogFilter(request.GET, readable_by(officer))
    page = Paginator(form.entries(), 50).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "lines": lines_of(list(page))}
    return render(request, "accounts/audit.html", context)
