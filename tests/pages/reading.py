"""Pages as a reader sees them."""

from django.urls import reverse
from lxml import html

from tests import factories as make
from tests.pages.campus import THIS


def teacher_url(number="001", term=THIS):
    return reverse("teacher", args=[term, make.teacher(number).pk])


def department_url(name="数学学院", term=THIS):
    return reverse("department", args=[term, make.department(name).pk])


def opened(client, url):
    response = client.get(url, follow=True)
    assert response.status_code == 200, url
    return html.fromstring(response.content.decode())


def words(element):
    return " ".join(element.text_content().split())


def section(page, name):
    return words(page.get_element_by_id(name))


def comments_on(page):
    return [words(comment) for comment in page.find_class("comment-text")]


def comments_found(page):
    return int(section(page, "found").split()[0])
