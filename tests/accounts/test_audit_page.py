import re
from pathlib import Path

import pytest
from django.utils import timezone

import analysis
from analysis.accounts.actions import ACTIONS
from analysis.models import audit
from tests import factories as make


def actions_shown(client, **filters):
    return [line.entry.action for line in client.get("/audit/", filters).context["lines"]]


def test_filters_narrow_the_log(office):
    user = make.user()
    audit(user, "export", "2025-2026-1")
    audit(None, "publish", "2024-2025-2")
    audit(None, "issue_link", account="someone")
    today = timezone.localdate().isoformat()
    assert actions_shown(office, action="export") == ["export"]
    assert actions_shown(office, semester="2024-2025-2") == ["publish"]
    assert actions_shown(office, person="someone") == ["issue_link", "export"]
    assert len(actions_shown(office, since=today, until=today)) == 3
    assert actions_shown(office, until="2020-01-01") == []


@pytest.mark.parametrize(
    "filters",
    [
        {"since": "0001-01-01", "until": "9999-12-31"},
        {"since": "x"},
        {"person": "\0"},
        {"page": "-"},
    ],
)
def test_odd_filters_still_give_a_page(office, filters):
    assert office.get("/audit/", filters).status_code == 200


def test_the_log_tells_an_administrator_nothing_of_their_own_classes(office, client):
    taught = make.teaching_class(teachers=["007"], course="复变函数")
    audit(None, "decide", taught.semester, classes=[taught.pk], comment="ref-1234")
    client.force_login(make.administrator("teaching officer", teaches="007"))
    for word in "复变函数", "ref-1234", "审核决定":
        assert word in office.get("/audit/").text and word not in client.get("/audit/").text


def test_every_audited_action_has_a_name():
    source = "".join(path.read_text() for path in Path(analysis.__file__).parent.rglob("*.py"))
    assert (
        set(re.findall(r'\baudit(?:_comment)?\([\w\s.,()]+?,\s*"(\w+)"', source)) <= ACTIONS.keys()
    )
