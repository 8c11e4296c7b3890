"""The pages by which people get into their own account."""

from typing import Any

from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analysis.accounts import links, mail, roles
from analysis.accounts.forms import SetupForm
from analysis.accounts.login import ChangePasswordForm, LoginForm, log_in
from analysis.importing.staff import staff_key
from analysis.models import User, audit


class Login(LoginView):
    form_class = LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_setup=not roles.administrators().exists(), **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return log_in(self.request, form.get_user(), redirect(self.get_success_url()))

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error("__all__", "too_many"):
            response.status_code = 429
        return response


class ForgottenForm(forms.Form):
    username = forms.CharField(label=gettext_lazy("工号或用户名"), max_length=150)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _form_page(request: HttpRequest, form: forms.BaseForm, title: str, **more: str) -> HttpResponse:
    return render(request, "accounts/form.html", {"form": form, "title": title, **more})


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)


@login_not_required
def activate(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    user = links.owner_of(pk, token)
    if user is None:
        return _dead_link(request)
    form = SetPasswordForm(user, posted(request))
    if not form.is_valid():
        intro = _("%(name)s，您的用户名是 %(username)s。") % {
            "name": user,
            "username": user.username,
        }
        return _form_page(request, form, _("设置密码"), intro=intro)
    password = form.save(commit=False).password
    with transaction.atomic():
        unused = User.objects.filter(pk=pk, link_expires=user.link_expires)
        if not unused.update(password=password, link_expires=None, link_mailed=False):
            return _dead_link(request)
        user.tokens.all().delete()
        # Someone who opens another's link while logged in is named as the one who used it.
        actor = request.user if isinstance(request.user, User) else user
        audit(actor, "use_link", account=user.username, address=request.META.get("REMOTE_ADDR"))
    messages.success(request, _("密码已设置。"))
    return log_in(request, user, redirect(settings.LOGIN_REDIRECT_URL))


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    expected = roles.setup_token()
    if expected is None or not constant_time_compare(token, expected):
        return _dead_link(request)
    form = SetupForm(posted(request))
    if not form.is_valid():
        return _form_page(request, form, _("创建第一位管理员"))
    with roles.audited(form.instance, by=form.instance):
        user = form.save()
    return log_in(request, user, redirect(settings.LOGIN_REDIRECT_URL))


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_HOST:
        return render(request, "accounts/ask_the_office.html")
    form = ForgottenForm(posted(request))
    if not form.is_valid():
        intro = _("我们会把设置新密码的链接发到账号登记的邮箱。")
        return _form_page(request, form, _("忘记密码"), intro=intro)
    username = form.cleaned_data["username"]
    if ratelimit.consume(request, action="forgotten_password", key=staff_key(username)):
        mail.mail_forgotten(username)
    messages.info(request, _("如果这个账号登记了邮箱，链接已经发出。没有收到时，请联系教务处。"))
    return redirect("login")


def change_password(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    form = ChangePasswordForm(user, posted(request), request=request)
    if not form.is_valid():
        return _form_page(request, form, _("修改密码"))
    user.link_expires = None
    form.save()
    update_session_auth_hash(request, user)
    audit(user, "change_password")
    messages.success(request, _("密码已修改。其他设备上的登录已经退出。"))
    return redirect(settings.LOGIN_REDIRECT_URL)
