from importlib.util import find_spec

from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import set_language

SECTIONS = ("accounts", "imports", "review", "reports", "results")

urlpatterns: list[URLPattern | URLResolver] = [
    path("language/", login_not_required(set_language), name="set_language"),
    *(
        path("", include(module))
        for section in SECTIONS
        if find_spec(module := f"analysis.views.{section}_urls")
    ),
]
if not find_spec("analysis.views.accounts_urls"):
    urlpatterns += [
        path("login/", auth_views.LoginView.as_view(), name="login"),
        path("logout/", auth_views.LogoutView.as_view(), name="logout"),
    ]
if find_spec("analysis.api") and find_spec("analysis.api.urls"):
    urlpatterns.append(path("api/", include("analysis.api.urls")))
