from django.urls import include, path, register_converter
from django.urls.converters import IntConverter, StringConverter

from analysis.charts import library
from analysis.views import comments, fronts, home, indicators, lists
from analysis.views.reading import ID


class SemesterName(StringConverter):
    regex = "[0-9A-Za-z-]{1,20}"


class Id(IntConverter):
    regex = ID


register_converter(SemesterName, "results_semester")
register_converter(Id, "results_id")

semester_pages = [
    path("", fronts.overview, name="overview"),
    path("department/<results_id:department>/", fronts.department, name="department"),
    path("teacher/<results_id:teacher>/", fronts.teaching, name="teacher"),
    path("course/<results_id:course>/", fronts.teaching, name="course"),
    path("class/<slug:unit>/", fronts.teaching, name="class"),
    path("teachers/", lists.teachers, name="teachers"),
    path("courses/", lists.courses, name="courses"),
    path("classes/", lists.classes, name="classes"),
    path("heat-map/", indicators.heat_map, name="heat-map"),
    path("indicators/", indicators.indicator, name="indicators"),
    path("indicators/<slug:key>/", indicators.indicator, name="indicator"),
    path("ratings/", indicators.ratings, name="ratings"),
    path("comments/", comments.comments, name="comments"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("university/", home.office, name="office-home"),
    path("my-department/", home.dean, name="dean-home"),
    path("my-teaching/", home.teacher, name="teacher-home"),
    path("results/<results_semester:name>/", include(semester_pages)),
    path("plotly.js", library.script, name="plotly"),
]
