import json
import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests import factories as make
from tests.pages.campus import FAST, LAST, THIS, taught
from tests.pages.reading import comments_found, department_url, opened, teacher_url, words

ROLES = {
    "teacher": {"teaches": "001"},
    "dean": {"dean_of": ["数学学院"]},
    "office": {"is_administrator": True},
}
PARTS = ("teachers", "courses", "classes", "heat-map", "indicators", "ratings", "comments")


def crawl(client):
    """One page of each shape that links lead to, with its address."""
    waiting, shapes = ["/"], set()
    while waiting:
        url = waiting.pop()
        page = opened(client, url)
        yield url, page
        for link in page.xpath("//main//a/@href"):
            parts = urlsplit(link := urljoin(url, link))
            names = re.findall(r"(\w+)=", parts.query)
            shape = re.sub(r"\d+|(?<=indicators/)\w+", "", parts.path), *names[:1]
            if parts.path.startswith("/results/") and "as" not in names and shape not in shapes:
                shapes.add(shape)
                waiting.append(link)


@pytest.mark.parametrize("role", ROLES)
def test_links_lead_to_pages_and_each_share_to_just_its_comments(client, campus, role):
    client.force_login(make.user(**ROLES[role]))
    counts = {}
    for _, page in crawl(client):
        for link in page.xpath("//a[contains(@href, '/comments/')]"):
            if basis := link.xpath("following-sibling::small/text()"):
                url, count = link.get("href"), re.search(r"(\d+)/\d+", basis[0])[1]
                counts[re.sub(r"=[\w-]+", "", url)] = url, int(count)

    assert len(counts) > 5
    for url, count in counts.values():
        assert comments_found(opened(client, url)) == count, url


def _every_url():
    scopes = ["", f"?teacher={make.teacher().pk}", f"?department={make.department().pk}"]
    parts = [reverse(part, args=[THIS]) + scope for part in PARTS for scope in scopes]
    return ["/", teacher_url(), department_url(), *parts]


def _query_counts(client):
    counts = {}
    for url in _every_url():
        with CaptureQueriesContext(connection) as queries:
            opened(client, url)
        counts[url] = len(queries)
    return counts


def test_queries_do_not_grow_with_the_classes(client, campus):
    client.force_login(make.user(dean_of=["数学学院"], teaches="001"))
    before = _query_counts(client)
    for term in (LAST, THIS):
        for section in range(2, 6):
            taught(term, "001", f"课程{section}", said=FAST, section=section, size=10)
            taught(term, f"1{section}", "高等数学", 3, FAST * 3, size=10)
        make.release(term)

    assert _query_counts(client) == before


@pytest.mark.parametrize("ratings", [[[5, 4]] * 5, [[None, None]] * 5])
def test_pages_open_with_ratings_alone_or_comments_alone(client, themed, ratings):
    make.teaching_class(responses=ratings, comments=[] if ratings[0][0] else FAST)
    make.release()
    client.force_login(make.administrator())

    for url in _every_url():
        assert "None" not in words(opened(client, url).find(".//main")), url


def test_odd_addresses_never_fail(client, campus):
    client.force_login(make.administrator())
    names = ("teacher", "unit", "course_type", "as", "page", "sort", "band", "search", "theme")
    for part in ("classes", "heat-map", "comments"):
        for name in names:
            for value in ("%00", "9" * 30, "-"):
                url = f"{reverse(part, args=[THIS])}?{name}={value}"
                assert client.get(url).status_code in (200, 404), url


def test_names_and_comments_stay_text(client, themed):
    markup = '<a href="https://example.com">课</a></script>'
    for number in ("001", "002"):
        taught(THIS, number, markup, said=[f"语速太快{markup}"], offered_by=markup)
    make.analyse()
    client.force_login(make.administrator())

    for url in ("/", department_url(markup), teacher_url(), reverse("comments", args=[THIS])):
        page = opened(client, url)
        assert not page.xpath("//a[contains(@href, 'example.com')]")
        assert markup in words(page)
        for chart in page.xpath("//figure/script/text()"):
            assert "<" not in json.dumps(json.loads(chart))


def test_plotly_is_served_compressed_and_cached(client, db):
    response = client.get(reverse("plotly"), headers={"Accept-Encoding": "gzip"})

    assert response["Content-Encoding"] == "gzip"
    assert response.content.startswith(b"\x1f\x8b")
    assert "immutable" in response["Cache-Control"]


def test_pages_are_chinese_whatever_the_browser_prefers_until_the_switch(client, db):
    client.force_login(make.user())
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en-US,en"
    assert opened(client, "/").get("lang") == "zh-hans"

    client.post(reverse("set_language"), {"language": "en"})

    assert opened(client, "/").get("lang") == "en"
