"""One upload's page: its progress, its preview, and the way on to the dashboards."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from analysis.importing import uploads
from analysis.importing.choices import Choices
from analysis.models import Chunk, Job, Run, State, Upload, User
from analysis.pipeline import runs
from analysis.views.accounts import for_administrators
from analysis.views.imports_form import MappingForm

# The buttons that import, and what each does about classes that are already stored.
MODES = {"import": "", "replace": "replace", "append": "append"}


@for_administrators
def page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=pk)
    action = request.POST.get("action", "")
    if action == "abandon":
        uploads.abandon(upload)
        return redirect("imports")
    if request.method == "GET" and _previewed_in_another_language(upload, user):
        uploads.resume(upload, user, Choices(**upload.choices), upload.mode, store=False)
        upload.refresh_from_db()
    preview, form = upload.preview, None
    if upload.state == Upload.State.WAITING:
        form = MappingForm(preview, Choices(**upload.choices), request.POST or None)
        if form.is_valid():
            uploads.resume(upload, user, form.choices(), MODES.get(action, ""), action in MODES)
    if request.method == "POST" and not (form and form.errors):
        return redirect("import-upload", pk)
    context = {"upload": upload, "preview": preview, "form": form, "status": _status(upload)}
    if form:
        faulty = preview["faults"] and not form.stated.skip_faulty_rows
        context["ready"] = preview["responses"] and not (faulty or preview["questions"])
    name = "imports/preview.html" if form else "imports/progress.html"
    return render(request, name, context, status=400 if form and form.errors else 200)


def _previewed_in_another_language(upload: Upload, user: User) -> bool:
    """A preview's notes and questions are stored as words. Only its uploader's switch counts."""
    if upload.state != Upload.State.WAITING or upload.created_by_id != user.pk:
        return False
    job = Job.objects.filter(arguments__upload_id=upload.pk).order_by("pk").last()
    return job is not None and job.language != get_language()


@for_administrators
def status(request: HttpRequest, user: User, pk: int) -> JsonResponse:
    return JsonResponse(_status(get_object_or_404(Upload.objects.defer("preview"), pk=pk)))


def _status(upload: Upload) -> dict[str, Any]:
    """The page is loaded again when `phase` changes; the bar shows `done` of `total` till then."""
    if upload.state in uploads.BUSY:
        stage, done, total = uploads.progress_of(upload)
        text = {
            "queued": _("正在排队…"),
            "reading": _("正在读取文件…"),
            "storing": _("正在保存答卷…"),
            "summarising": _("正在计算得分…"),
        }[stage]
        return {"phase": upload.state, "busy": True, "text": text, "done": done, "total": total}
    analyses = [runs.progress(run) for run in Run.objects.filter(pk__in=upload.runs)]
    running = [analysis for analysis in analyses if analysis.state == State.RUNNING]
    if not running:
        return {
            "phase": upload.state,
            "busy": False,
            "analysed": all(analysis.state == State.DONE for analysis in analyses),
            "failed": sum(analysis.failed for analysis in analyses),
            "errors": [error for analysis in analyses for error in analysis.errors],
        }
    counts = {"done": sum(a.done for a in analyses), "total": sum(a.total for a in analyses)}
    texts: dict[str, str] = {
        Chunk.Stage.PLAN: _("正在整理评语…"),
        Chunk.Stage.ANALYSE: _("正在分析：%(done)d / %(total)d") % counts,
    }
    text = texts.get(running[0].stage, _("正在汇总…"))
    return {"phase": "analysing", "busy": True, "text": text, **counts}
