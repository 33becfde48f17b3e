"""The language that an exam is written in, as a tag such as "en" or "pt-BR" (BCP 47)."""

import re
from html import escape

from courseiva.translation import gettext as _

DEFAULT = "en"
LONGEST = 35

_TAG = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-(?P<script>[a-z]{4}))?(?:-(?P<region>[a-z]{2}|[0-9]{3}))?"
    r"(?:-(?P<variant>[a-z0-9]{5,8}|[0-9][a-z0-9]{3}))?"
)
# ISO 639-1. People often type a country instead, such as "jp" or "cn".
_TWO_LETTERS = """
    aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da
    de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy
    hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg
    li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or
    os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta
    te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""
_RIGHT_TO_LEFT = {"ar", "arz", "ckb", "dv", "fa", "he", "ks", "prs", "ps", "sd", "ug", "ur", "yi"}
_RIGHT_TO_LEFT_SCRIPTS = {"adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"}


def tag(text: str) -> str:
    """Return a language tag in its usual spelling: "pt_br" is "pt-BR". Raise if it is not one."""
    found = _TAG.fullmatch(text.strip().lower().replace("_", "-"))
    if not found or (len(found["language"]) == 2 and found["language"] not in _TWO_LETTERS.split()):
        raise ValueError(
            _("“%(text)s” is not a language code. Use a code such as en, es, ja or pt-BR.")
            % {"text": text}
        )
    language, script, region, variant = found.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper(), variant)))


def direction(language: str) -> str:
    """Return "ltr" or "rtl"."""
    found = _TAG.fullmatch(language.lower())
    if found and found["script"]:
        return "rtl" if found["script"] in _RIGHT_TO_LEFT_SCRIPTS else "ltr"
    return "rtl" if found and found["language"] in _RIGHT_TO_LEFT else "ltr"


def attributes(language: str) -> str:
    """Return the `lang` and `dir` attributes of an element that holds text in this language.

    "auto" stands for left to right, because an exam whose language was never set may be in Arabic.
    """
    flow = "rtl" if direction(language) == "rtl" else "auto"
    return f'lang="{escape(language)}" dir="{flow}"'
