from django.urls import path, re_path

from analysis.views import reports, reports_tokens

SEMESTER = r"^reports/(?P<semester>[0-9]{4}-[0-9]{4}-[1-3])/"
ID = r"(?P<pk>[0-9]{1,18})"

urlpatterns = [
    re_path(f"{SEMESTER}$", reports.overview, name="reports"),
    re_path(rf"{SEMESTER}teachers\.zip$", reports.all_teachers, name="report-archive"),
    re_path(rf"{SEMESTER}teachers/{ID}\.pdf$", reports.teacher_pdf, name="report-teacher"),
    re_path(rf"{SEMESTER}departments/{ID}\.pdf$", reports.department_pdf, name="report-department"),
    re_path(rf"{SEMESTER}university\.pdf$", reports.university_pdf, name="report-university"),
    re_path(rf"{SEMESTER}(?P<by>[a-z_]+)\.(?P<kind>xlsx|csv)$", reports.download, name="download"),
    path("tokens/", reports_tokens.token_list, name="api-tokens"),
    path("tokens/<int:pk>/revoke/", reports_tokens.revoke_token, name="api-token-revoke"),
]
