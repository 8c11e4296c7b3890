from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

urlpatterns = [
    path("", include("analysis.views.results_urls")),
    path("", include("analysis.views.accounts_urls")),
    path("", include("analysis.views.imports_urls")),
    path("", include("analysis.views.review_urls")),
    path("", include("analysis.views.reports_urls")),
    path("api/", include("analysis.api.urls")),
    path("language/", login_not_required(set_language), name="set_language"),
]
