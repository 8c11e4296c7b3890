"""The pages where a user makes and revokes API tokens, and reads the API's description."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from analysis import access
from analysis.api import tokens
from analysis.models import User


class TokenForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("用途"), max_length=60)
    days = forms.TypedChoiceField(
        label=gettext_lazy("有效期"),
        coerce=int,
        initial=180,
        choices=[
            (30, gettext_lazy("30 天")),
            (180, gettext_lazy("半年")),
            (365, gettext_lazy("一年")),
        ],
    )
    may_import = forms.BooleanField(label=gettext_lazy("允许导入文件和开始分析"), required=False)

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.user = user
        if not access.is_administrator(user):
            del self.fields["may_import"]

    def clean(self) -> None:
        if self.user.tokens.count() >= tokens.MOST_TOKENS:
            message = _("每人最多有 %(limit)d 个令牌。请先撤销不用的。")
            raise forms.ValidationError(message % {"limit": tokens.MOST_TOKENS})


@require_http_methods(["GET", "HEAD", "POST"])
def token_list(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form, secret = TokenForm(user, request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        # Shown in this answer, since a redirect would have to keep it in the session.
        form, secret = TokenForm(user), tokens.issue(user, **form.cleaned_data)
    context = {"form": form, "secret": secret, "tokens": user.tokens.all(), "now": timezone.now()}
    return render(request, "reports/tokens.html", context)


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(cast(User, request.user).tokens, pk=pk)
    tokens.revoke(token)
    messages.success(request, _("已撤销令牌“%(name)s”。") % {"name": token.name})
    return redirect("api-tokens")


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "reports/api_docs.html")
