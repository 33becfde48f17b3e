"""A language without ASCII letters, so that any such letter on a page was never translated.

Its catalog is made from our Spanish catalog's English, and from Django's and allauth's. It is filed
as Arabic, for which Django writes from right to left and with a decimal comma, and nothing else is
set up. What people type is respelled in a second alphabet.
"""

import re
from pathlib import Path
from string import ascii_letters

import django
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from django.apps import apps

from tests.support import catalogs

CODE = "ar"
_ACCENTED = "áƀçðéƒĝĥíĵķļɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞɊŔŠŢÚṼŴẊÝŽ"
# Doubled vowels make a text about 35% longer, and its words too.
_TRANSLATED = {
    ord(plain): accented + accented.lower() * (plain in "aeiouyAEIOUY")
    for plain, accented in zip(ascii_letters, _ACCENTED, strict=True)
}
# Mathematical sans-serif letters, which a slug turns back into ASCII.
_TYPED = {ord(plain): chr(0x1D5A0 + place) for place, plain in enumerate(ascii_letters.swapcase())}


def _outside(kept, text, change):
    pieces = re.split(f"({kept})", text)
    pieces[::2] = map(change, pieces[::2])
    return "".join(pieces)


def translated(english):
    def change(words):
        return re.sub(r"(?<=\d)\.(?=\d)", ",", words).translate(_TRANSLATED)

    return _outside(catalogs.KEPT.pattern, english, change)


def typed(text):
    """A text as someone's own content. An image's file name stays, so that it is still found."""
    return _outside(r"\w+\.png", text, lambda words: words.translate(_TYPED))


def _sources(domain):
    folders = [Path(django.__file__).parent / "conf", *(a.path for a in apps.get_app_configs())]
    theirs = (Path(folder, f"locale/en/LC_MESSAGES/{domain}.po") for folder in folders)
    return [*filter(Path.exists, theirs), catalogs.LOCALE / f"es/LC_MESSAGES/{domain}.po"]


def write_catalogs(locale_folder):
    folder = locale_folder / CODE / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain in catalogs.DOMAINS:
        catalog = Catalog(locale="en", fuzzy=False)  # with the two plural forms of English
        for source in _sources(domain):
            for context, english in catalogs.messages_in(catalogs.read(source)):
                texts = tuple(map(translated, catalogs.forms(english)))
                catalog.add(english, texts if texts[1:] else texts[0], context=context)
        with (folder / f"{domain}.mo").open("wb") as file:
            write_mo(file, catalog)
