import io
import os

import pytest
import schemathesis
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi.checks import positive_data_acceptance

from analysis.api.tokens import issue
from tests import factories as make
from tests.pages.campus import THIS

EXAMPLES = int(os.environ.get("TEST_API_EXAMPLES", 3))


def test_the_schema_is_valid_and_complete():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())


@pytest.fixture
def unlimited(settings):
    settings.EVALSITE_API_RATES = dict.fromkeys(settings.EVALSITE_API_RATES, 10**6)


def test_answers_follow_the_schema_for_good_and_bad_requests(
    transactional_db, campus, worker, unlimited
):
    headers = {"Authorization": f"Bearer {issue(make.administrator(), 'a', 1, may_import=True)}"}
    schema = schemathesis.openapi.from_wsgi("/api/schema/", get_wsgi_application(), headers=headers)
    answered = set()

    def check(case):
        # A schema cannot say that a semester must be readable, or a file not empty.
        excluded = [positive_data_acceptance]
        response = case.call_and_validate(headers=headers, excluded_checks=excluded)
        if response.status_code < 300:
            answered.add(case.operation.label)

    operations = [result.ok() for result in schema.get_all_operations()]
    for operation in operations:
        # Random semesters and ids would only ever meet a 404.
        known = {"semester": THIS} if "{semester}" in operation.path else {}
        if operation.method.lower() == "get" and "{id}" not in operation.path:
            check(operation.Case(path_parameters=known))
        fixed = {"path_parameters": known} if known else {}
        modes = schemathesis.GenerationMode
        cases = st.one_of(operation.as_strategy(mode, **fixed) for mode in modes)
        quick = settings(
            max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        quick(given(cases)(check))()
    reads = {o.label for o in operations if o.method.lower() == "get" and "{id}" not in o.path}
    assert len(reads) == 14 and reads <= answered
