"""Reading gettext catalogs, ours and those of the libraries."""

import re

from babel.messages.pofile import read_po

from tests.support.sites import REPOSITORY

LOCALE = REPOSITORY / "locale"
DOMAINS = ("django", "djangojs")
# What a translation must keep as it is: placeholders, HTML tags and entities.
KEPT = re.compile(r"%(?:\(\w+\))?[\d.]*[a-zA-Z%]|\{\w*\}|</?[a-z][^>]*>|&#?\w+;")


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def messages_in(catalog):
    """Each message by its context and English. The header is not one."""
    return {(each.context, each.id): each for each in catalog if each.id}


def forms(text):
    """A message's or a translation's one text, or its singular and plural."""
    return [text] if isinstance(text, str) else list(text)
