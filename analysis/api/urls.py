from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.urls import path, re_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularJSONAPIView

from analysis.api import import_views, predict_views
from analysis.api import result_views as results
from analysis.api.base import Endpoint
from analysis.views.reports_tokens import api_docs

SEMESTER = r"^semesters/(?P<semester>[0-9]{4}-[0-9]{4}-[1-3])/"
OF_A_SEMESTER: dict[str, type[Endpoint]] = {
    "classes": results.Classes,
    "teachers": results.Teachers,
    "courses": results.Courses,
    "departments": results.Departments,
    "course-types": results.CourseTypes,
    "comments": results.Comments,
    "themes": results.Themes,
    "attention": results.Attention,
    "follow-up": results.FollowUp,
    "ranks": results.Ranks,
    "runs": import_views.Runs,
}


@csrf_exempt
@login_not_required
def unknown(request: HttpRequest) -> JsonResponse:
    return JsonResponse(
        {"detail": _("没有这个接口。地址以 / 结尾，学期写成 2025-2026-1 这样。")}, status=404
    )


urlpatterns = [
    path("", api_docs, name="api-docs"),
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("semesters/", results.Semesters.as_view(), name="api-semesters"),
    re_path(f"{SEMESTER}$", results.Summary.as_view(), name="api-summary"),
    *(
        re_path(f"{SEMESTER}{name}/$", view.as_view(), name=f"api-{name}")
        for name, view in OF_A_SEMESTER.items()
    ),
    path("trend/", results.Trend.as_view(), name="api-trend"),
    path("runs/<int:id>/", import_views.OneRun.as_view(), name="api-run"),
    path("imports/", import_views.Imports.as_view(), name="api-imports"),
    path("imports/<int:id>/", import_views.OneImport.as_view(), name="api-import"),
    path("predict/", predict_views.Predict.as_view(), name="api-predict"),
    re_path("", unknown, name="api-unknown"),
]
