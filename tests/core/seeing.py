"""Short ways to look at the test semester as someone."""

from analysis import access
from tests import factories as make


def office():
    return access.results(access.COMMAND_LINE, make.semester())


def teacher(number="001", **options):
    viewer = access.as_teacher(access.COMMAND_LINE, make.teacher(number), **options)
    return access.results(viewer, make.semester())


def user(person, **options):
    return access.results(access.viewer_for(person, **options), make.semester())


def sizes(results):
    return {result.code: result.responses for result in results.classes()}


def texts(results, *scope, **filters):
    return sorted(comment.text for comment in results.comments(*scope, **filters))
