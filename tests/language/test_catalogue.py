"""`make messages` renews the catalogue when these fail."""

import re

import polib
import pytest

from tests.language import source
from tests.language.source import CHINESE, ROOT, Message

CATALOGUE = ROOT / "locale/en/LC_MESSAGES/django.po"


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(CATALOGUE)


def translations(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def placeholders(text):
    return sorted(re.findall(r"%\(\w+\)[a-z]|%%?", text))


def test_the_catalogue_has_just_the_messages_in_the_source(catalogue):
    assert {Message(entry.msgctxt, entry.msgid) for entry in catalogue} == source.messages()


def test_no_entry_is_untranslated_fuzzy_or_obsolete(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_translations_keep_their_placeholders(catalogue):
    for entry in catalogue:
        for text in translations(entry):
            assert placeholders(text) == placeholders(entry.msgid), entry.msgid


def test_translations_have_no_chinese(catalogue):
    assert [text for e in catalogue for text in translations(e) if CHINESE.search(text)] == []


def test_translations_add_no_markup(catalogue):
    """Templates put them into elements and attributes unescaped."""
    for entry in catalogue:
        for text in translations(entry):
            assert set(text) & set('<>&"') <= set(entry.msgid), text


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    compiled = polib.mofile(CATALOGUE.with_suffix(".mo"))

    def contents(entries):
        return {Message(entry.msgctxt, entry.msgid): translations(entry) for entry in entries}

    assert contents(compiled) == contents(catalogue)


def test_templates_and_scripts_have_no_chinese_outside_messages():
    marked = re.compile(
        r"""{% blocktranslate.*?{% endblocktranslate %}|{% translate .*?%}|_\(".*?"\)"""
        r"""|lang="zh-hans">\w+""",
        re.DOTALL,
    )
    others = [*ROOT.glob("static/*.*s"), *ROOT.glob("analysis/reports/typst/*")]
    for path in (*source.templates(), *others):
        assert CHINESE.findall(marked.sub("", path.read_text("utf-8"))) == [], path
