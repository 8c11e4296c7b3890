from django.core.files.uploadedfile import SimpleUploadedFile

from analysis.importing import limits
from analysis.models import Response, Upload
from analysis.pipeline.worker import drain
from tests import factories as make

HEADER = "学年学期,开课学院,课程名称,教学班,教师工号,教师姓名,教学态度：备课充分,评语\n"


def export(comment="好"):
    rows = "".join(
        f"2025-2026-1,数学学院,高等数学,A-1,001,张三,{r},{comment}{r}\n" for r in "54543"
    )
    return SimpleUploadedFile("评教.csv", (HEADER + rows).encode("gb18030"))


def imported(client, file, **fields):
    response = client.post("/api/imports/", {"files": file, **fields})
    assert response.status_code == 202
    drain()
    return client.get(response["Location"]).json()


def test_a_file_goes_from_import_to_results(analyzer, api):
    client = api(make.administrator(), may_import=True)
    state = imported(client, export())
    assert (state["state"], state["responses"], state["semesters"]) == ("done", 5, ["2025-2026-1"])
    run = client.get(f"/api/runs/{state['runs'][0]}/").json()
    assert (run["state"], run["done"], run["total"]) == ("done", 3, 3)
    figures = client.get("/api/semesters/2025-2026-1/").json()["figures"]
    assert (figures["score"], figures["sentiments"]["positive"]["count"]) == (84, 5)
    again = client.post("/api/semesters/2025-2026-1/runs/")
    assert (
        client.get("/api/semesters/2025-2026-1/runs/").json()["results"][0]["id"]
        == again.json()["id"]
    )


def test_stored_classes_are_replaced_only_when_that_is_asked(analyzer, api):
    client = api(make.administrator(), may_import=True)
    imported(client, export())
    assert imported(client, export())["unchanged"]
    assert imported(client, export("差"))["state"] == "waiting"
    assert imported(client, export("差"), mode="replace")["state"] == "done"
    assert {response.comment[0] for response in Response.objects.all()} == {"差"}


def test_a_bad_file_or_semester_is_explained(analyzer, api):
    client = api(make.administrator(), may_import=True)
    state = imported(client, SimpleUploadedFile("照片.xlsx", b"\x89PNG\x00\x01\x02"))
    assert state["state"] == "refused" and "照片.xlsx" in state["message"]
    refused = client.post("/api/imports/", {"files": export(), "semester": "去年"})
    assert "2025-2026-1" in refused.json()["errors"]["semester"][0]
    assert (
        client.post("/api/imports/", {"files": [export() for _ in range(101)]}).status_code == 400
    )


def test_too_large_a_request_is_refused_unread(api, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    client = api(make.administrator(), may_import=True)
    assert client.post("/api/imports/", {"files": export()}).status_code == 413


def test_only_an_administrators_importing_token_imports(api):
    for client in (
        api(make.administrator()),
        api(make.user(dean_of=["数学学院"]), may_import=True),
    ):
        assert client.post("/api/imports/", {"files": export()}).status_code == 403
    assert not Upload.objects.exists()
