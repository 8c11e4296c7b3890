from django.urls import include, path

from analysis.views import review_comment as comment
from analysis.views import review_queues as queues
from analysis.views import review_release as release
from analysis.views import review_semester as semester

_of_a_semester = [
    path("", semester.manage, name="semester-admin"),
    path("run/", semester.run, name="semester-run"),
    path("progress/", semester.run_progress, name="semester-progress"),
    path("settings/", semester.change_settings, name="semester-settings"),
    path("erase/", semester.erase, name="semester-erase"),
    path("publish/", release.publish, name="semester-publish"),
    path("schedule/", release.schedule, name="semester-schedule"),
    path("withdraw/", release.withdraw, name="semester-withdraw"),
]

urlpatterns = [
    path("review/", queues.overview, name="review"),
    path("review/queues/<slug:name>/<slug:queue>/", queues.queue, name="review-queue"),
    path("review/spot-check/<slug:name>/", queues.spot_check, name="review-spot-check"),
    path("review/cases/<int:pk>/", comment.case, name="review-case"),
    path("review/cases/<int:pk>/source/", comment.source, name="review-source"),
    path("review/comments/<int:class_id>/<slug:digest>/", comment.comment, name="review-comment"),
    path("semesters/", semester.semester_list, name="semester-list"),
    path("semesters/<slug:name>/", include(_of_a_semester)),
]
