from django.urls import path

from analysis.views import imports, imports_upload

urlpatterns = [
    path("imports/", imports.overview, name="imports"),
    path("imports/template.xlsx", imports.template, name="import-template"),
    path("imports/teachers/", imports.teachers, name="import-teachers"),
    path("imports/<int:pk>/undo/", imports.undo_import, name="import-undo"),
    path("imports/uploads/<int:pk>/", imports_upload.page, name="import-upload"),
    path("imports/uploads/<int:pk>/status/", imports_upload.status, name="import-status"),
]
