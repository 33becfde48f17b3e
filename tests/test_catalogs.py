"""The catalogs in locale/ are complete and sound. `make translations` brings them up to date."""

import gettext
import io
import shutil
import subprocess
from collections import Counter

import pytest
from babel.messages.catalog import Message
from django.core.management import call_command

from tests.support import catalogs
from tests.support.catalogs import DOMAINS, KEPT, LOCALE, forms, messages_in
from tests.support.programs import find_program
from tests.support.sites import REPOSITORY

SOURCES = ("courseiva", "questions", "exams", "analytics", "templates", "static")
NOT_SOURCE = shutil.ignore_patterns("__pycache__")
LANGUAGES = sorted({"es", "pt_BR", *(folder.name for folder in LOCALE.glob("*/"))})
each_catalog = pytest.mark.parametrize(
    "path",
    [LOCALE / each / f"LC_MESSAGES/{domain}.po" for each in LANGUAGES for domain in DOMAINS],
    ids=lambda path: f"{path.parts[-3]}-{path.stem}",
)


def faults_of(message, plural_forms=2):
    english, translations = forms(message.id), forms(message.string)
    if message.fuzzy:
        yield "is fuzzy"
    if not all(translations) or len(translations) != (plural_forms if english[1:] else 1):
        yield "is not translated"
        return
    for place, text in enumerate(translations):
        # A language's first form may also serve 0 or 21, and so may show the number.
        allowed = english if place == 0 else english[-1:]
        if marks_in(text) not in map(marks_in, allowed):
            yield f"has other placeholders or tags in {text!r}"


def marks_in(text):
    """A named placeholder may be repeated. A tag, or a placeholder without a name, may not."""
    found = Counter(KEPT.findall(text))
    return {mark: 1 if mark.startswith("%(") else count for mark, count in found.items()}


def contents_of(compiled):
    entries = gettext.GNUTranslations(io.BytesIO(compiled))
    return entries._catalog | {"": entries.info()["plural-forms"]}


def test_the_catalogs_hold_exactly_the_messages_in_the_source(tmp_path, monkeypatch, settings):
    find_program("GNU gettext", "xgettext")
    for name in SOURCES:
        shutil.copytree(REPOSITORY / name, tmp_path / name, ignore=NOT_SOURCE)
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "locale"]

    for domain in DOMAINS:
        call_command("makemessages", locale=["es"], domain=domain, verbosity=0)

        name = f"LC_MESSAGES/{domain}.po"
        in_source = set(messages_in(catalogs.read(tmp_path / "locale/es" / name)))
        for language in LANGUAGES:
            in_catalog = set(messages_in(catalogs.read(LOCALE / language / name)))
            assert in_catalog == in_source, f"Run `make translations`: {language}/{name} is stale"


@each_catalog
def test_every_message_is_translated_with_its_placeholders_and_tags(path):
    catalog = catalogs.read(path)
    messages = messages_in(catalog).values()

    faults = [f"{m.id!r} {fault}" for m in messages for fault in faults_of(m, catalog.num_plurals)]

    assert messages
    assert not faults, "\n".join(faults)


@each_catalog
def test_the_compiled_catalog_is_up_to_date(path):
    command = [find_program("GNU gettext", "msgfmt"), "--check-format", "--output-file=-", path]

    compiled = subprocess.run(command, capture_output=True, check=False)

    assert compiled.returncode == 0, compiled.stderr.decode()
    assert contents_of(path.with_suffix(".mo").read_bytes()) == contents_of(compiled.stdout)


@pytest.mark.parametrize("language", ["es", "pt_BR"])
@pytest.mark.parametrize("domain", DOMAINS)
def test_the_header_says_that_a_model_translated_it(language, domain):
    header = (LOCALE / language / f"LC_MESSAGES/{domain}.po").read_text().partition("\n\n")[0]

    assert "# Model-translated" in header
    assert "Last-Translator: Model-translated" in header


@pytest.mark.parametrize(
    ("english", "faulty", "sound"),
    [
        ("Save", "", "Guardar"),
        ("Hello, %(name)s", "Hola, %(nombre)s", "Hola, %(name)s"),
        ("Hello, {name}", "Hola", "Hola, {name}"),
        ("%(share)s%% correct", "%(share)s% correctas", "%(share)s %% correctas"),
        ('<a href="%(url)s">Help</a>', '<a href="%(url)s">Ayuda', '<a href="%(url)s">Ayuda</a>'),
        (("A day", "%(n)s days"), ("Un día", "Días"), ("Un día", "%(n)s días")),
        (("A day", "%(n)s days"), ("Un día", ""), ("%(n)s día", "%(n)s días")),
    ],
)
def test_a_planted_fault_is_found(english, faulty, sound):
    assert list(faults_of(Message(english, faulty)))
    assert list(faults_of(Message(english, sound, flags=["fuzzy"]))) == ["is fuzzy"]
    assert not list(faults_of(Message(english, sound)))
