from collections.abc import Iterable

from django.utils.translation import pgettext


def with_commas(names: Iterable[object]) -> str:
    """With the reader's kind of comma, so not for anything that is stored."""
    return pgettext("between the names in a list", "、").join(map(str, names))
