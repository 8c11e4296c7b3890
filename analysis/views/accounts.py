"""The administrator's pages for accounts."""

import io
import tempfile
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analysis import access
from analysis.accounts import links, mail, roles
from analysis.accounts.enrolment import enrol
from analysis.accounts.forms import AccountForm
from analysis.accounts.staff_list import MAX_BYTES, Member, read_staff, too_large
from analysis.importing.problems import Refused
from analysis.importing.sources import uploads_folder
from analysis.importing.staff import plain, staff_key
from analysis.models import User, audit
from analysis.reports.tables import Table, write_xlsx
from analysis.views.accounts_login import posted

View = Callable[..., HttpResponseBase]


def for_administrators(view: View) -> View:
    """The view gets the administrator as its second argument."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not access.is_administrator(request.user):
            raise PermissionDenied
        return view(request, request.user, **arguments)

    return guarded


def _site(request: HttpRequest) -> str:
    return request.build_absolute_uri("/").rstrip("/")


def _workbook(table: Table) -> FileResponse:
    file = io.BytesIO()
    write_xlsx(table, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{table.name}.xlsx")


@for_administrators
def index(request: HttpRequest, officer: User) -> HttpResponse:
    filters = roles.ROLES | {
        "unactivated": (_("未激活"), Q(pk__in=links.unactivated())),
        "inactive": (_("已停用"), Q(is_active=False)),
    }
    users = User.objects.select_related("teacher").prefetch_related("departments")
    if chosen := filters.get(request.GET.get("show", "")):
        users = users.filter(chosen[1])
    if words := plain(request.GET.get("q", "").replace("\0", ""))[:150]:
        users = users.filter(
            Q(username__icontains=staff_key(words))
            | Q(teacher__key__iexact=staff_key(words))
            | Q(name__icontains=words)
            | Q(email__icontains=words)
        )
    context = {
        "page": Paginator(users.order_by("username"), 50).get_page(request.GET.get("page")),
        "filters": {key: label for key, (label, _condition) in filters.items()},
        "unactivated": links.unactivated().count(),
        "can_mail": bool(settings.EMAIL_HOST),
        "mailing": mail.last_mailing(),
    }
    return render(request, "accounts/index.html", context)


@for_administrators
def edit(request: HttpRequest, officer: User, pk: int | None = None) -> HttpResponse:
    account = User() if pk is None else get_object_or_404(User, pk=pk)
    form = AccountForm(posted(request), instance=account, editor=officer)
    if not form.is_valid():
        context = {"form": form, "account": account, "can_mail": bool(settings.EMAIL_HOST)}
        return render(request, "accounts/account.html", context)
    with roles.audited(account, officer):
        form.save()
    messages.success(request, _("已保存账号 %(name)s。") % {"name": account.username})
    if pk is None and account.is_active:
        return _show_fresh_link(request, officer, account)
    return redirect("accounts")


@for_administrators
@require_POST
def fresh_link(request: HttpRequest, officer: User, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk, is_active=True)
    if "mail" in request.POST and settings.EMAIL_HOST and account.email:
        links.issue(User.objects.filter(pk=pk))
        audit(officer, "issue_link", account=account.username, email=account.email)
        mail.mail_links(User.objects.filter(pk=pk), officer)
        messages.success(request, _("正在把新链接发到 %(email)s。") % {"email": account.email})
        return redirect("accounts")
    return _show_fresh_link(request, officer, account)


def _show_fresh_link(request: HttpRequest, officer: User, account: User) -> HttpResponse:
    links.issue(User.objects.filter(pk=account.pk))
    audit(officer, "issue_link", account=account.username)
    account.refresh_from_db()
    context = {"account": account, "link": links.link_of(account, _site(request))}
    return render(request, "accounts/link.html", context)


@for_administrators
def staff_list(request: HttpRequest, officer: User) -> HttpResponse:
    faults = []
    if request.method == "POST":
        try:
            outcome = enrol(_read(request.FILES.get("file")), officer)
        except Refused as refusal:
            faults = str(refusal).splitlines()
        else:
            counts, *notes = outcome.sentences()
            messages.success(request, counts)
            for note in notes:
                messages.warning(request, note)
            return redirect("accounts")
    return render(request, "accounts/staff_list.html", {"faults": faults})


def _read(upload: UploadedFile | None) -> dict[str, Member]:
    if upload is None:
        raise Refused(_("请选择一个文件。"))
    if (upload.size or 0) > MAX_BYTES:
        raise too_large()
    with tempfile.TemporaryDirectory(dir=uploads_folder()) as folder:
        copy = Path(folder, "list")
        copy.write_bytes(upload.read())
        return read_staff(copy, upload.name or "")


@for_administrators
def staff_template(request: HttpRequest, officer: User) -> FileResponse:
    columns = [_("工号"), _("姓名"), _("邮箱"), _("角色"), _("分管学院")]
    return _workbook(Table(_("教职工名单"), columns, []))


@for_administrators
@require_POST
def download_links(request: HttpRequest, officer: User) -> FileResponse:
    links.issue_missing(links.unactivated())
    users = list(links.unactivated())
    audit(officer, "download_links", count=len(users))
    return _workbook(links.link_table(users, _site(request)))


@for_administrators
@require_POST
def mail_links(request: HttpRequest, officer: User) -> HttpResponse:
    count = mail.mail_links(links.unactivated(), officer) if settings.EMAIL_HOST else 0
    message = _("正在发送 %(count)d 封激活邮件。没有邮箱或已经收到链接的人不在其中。")
    messages.info(request, message % {"count": count})
    return redirect("accounts")
