"""The column headings of a roster, in English, Spanish and Portuguese, and a few in others.

A pattern is matched against a heading's letters alone, in lower case and without accents.
"""

import re
import unicodedata

from courseiva.files.tables import Row

_WHO = "(learner|student|participant|candidate|attendee|employee|user)?s?"
_WHICH = "(work|primary|company|business|school)?"
# Spanish and Portuguese put these after the noun: "Correo del alumno", "E-mail corporativo".
_PERSON = (
    "(alum?n[oa]|estudi?ante|participante|candidat[oa]|asistente|emplead[oa]|funcionari[oa]"
    "|colaboradora?)s?a?"
)
_WHOSE = f"((del?|dela|d[oa])?{_PERSON})?"
_KIND = (
    "(corporativo|institucional|laboral|principal|profess?ional"
    "|d(e|el|ela|o|a)(trabajo|trabalho|empresa))?"
)
_ADDRESS = "((direccion|endereco)(de)?)?(e?mail|correi?os?(e|elec?tronicos?)?)"

_EMAIL = re.compile(f"{_WHO}{_WHICH}(e?mail(add?ress?e?s?)?|courriel)|{_ADDRESS}{_KIND}{_WHOSE}")
_FULL_NAME = re.compile(
    f"{_WHO}(full|display)?name|learner|student|participant|candidate|{_PERSON}"
    f"|(nombres?|nomes?)(completo|y?apellidos?|esobrenome)?{_WHOSE}|apellidos?y?nombres?"
)
_FIRST_NAME = re.compile(
    f"{_WHO}((first|given|fore)names?|first|vorname|prenom)"
    f"|(primernombre|nombredepila|primeironome|nomeproprio){_WHOSE}"
)
_LAST_NAME = re.compile(
    f"{_WHO}((last|family|sur)name|last|nachname|nom)"
    f"|((primer)?apellidos?(paterno)?|sobrenomes?|ultimonome){_WHOSE}"
)
_SOMEONE_ELSE = re.compile(
    "manager|supervisor|boss|approver|sponsor|parent|guardian|teacher|instruc?tor|trainer|mentor"
    "|responsa[bv]|gerente|gestor|jef[ea]|chefe|profess?or|formador|tutor"
)


def email_columns(header: Row) -> list[int]:
    return _titled(header, _EMAIL)


def name_columns(header: Row) -> list[int]:
    """Return the columns that make up a name, with the first name first."""
    full, first, last = (
        _titled(header, title)[:1] for title in (_FULL_NAME, _FIRST_NAME, _LAST_NAME)
    )
    if first and last:
        return first + last
    # "Name" beside "Surname" is the first name, and beside "Vorname" the last.
    return first + full + last


def is_about_someone_else(heading: str) -> bool:
    """Return whether a column is about a learner's manager or teacher, and not the learner."""
    return bool(_SOMEONE_ELSE.search(_letters(heading)))


def _titled(header: Row, title: re.Pattern[str]) -> list[int]:
    words = [_letters(re.sub(r"\([^()]*\)", "", cell)) for cell in header.cells]
    return [at for at, word in enumerate(words) if title.fullmatch(word) and word != "username"]


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", heading.lower())))
