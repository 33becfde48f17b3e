"""Names and addresses in a line of text, as typed or as copied from a mail's To line.

The standard library parses one well-formed entry. People leave out the quotation marks of
"Doe, Jane" and the brackets of <jane@example.com>, so each entry is given them first.
"""

import re
from collections.abc import Iterator
from email.utils import parseaddr, quote

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|<[^<>]*>|\([^()]*\)|\[[^][]*\]|[^\s,;|<>()"]+|\s+|.')
_LEAD = re.compile(r"\s*(?:(?:to|para|cc|bcc|cco|from|de):|\d+[.)]\s|[-*•]\s)", re.IGNORECASE)
_BETWEEN = " \t,;|:–-"


def entries_in(line: str) -> list[tuple[str, str]]:
    """Return each (name, address) in a line. An address may be faulty or missing."""
    line = line[lead.end() :] if (lead := _LEAD.match(line)) else line
    if line.count('"') == 2 and line.startswith('"') and line.rstrip(",;").endswith('"'):
        line = line.replace('"', "")  # a spreadsheet quoted the whole line
    pieces = list(_pieces(_TOKEN.findall(line)))
    texts = [text.strip(_BETWEEN) for text, _address in pieces]
    addresses = [address for _text, address in pieces[:-1]]
    # Each name stands before its address, unless an address is first and a name is last.
    if texts[-1] and not texts[0] and "<" not in line:
        return list(map(_entry, texts[1:], addresses))
    has_one_more = addresses and texts[-1] and pieces[-1][0].lstrip().startswith((",", ";"))
    return [*map(_entry, texts, addresses), *([(texts[-1], "")] if has_one_more else [])]


def _pieces(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each address with the text before it, and then the text that is left."""
    text = ""
    for at, token in enumerate(tokens):
        following = "".join(tokens[at + 1 : at + 3]).lstrip()
        # Mail programs write the address twice where they know no name.
        if "@" in token and (token.startswith("<") or not following.startswith("<")):
            yield text, token
            text = ""
        elif "@" not in token:
            text += token
    yield text, ""


def _entry(name: str, written: str) -> tuple[str, str]:
    address = written.strip("<>()[]\"' ").rstrip(".")
    if written[0] not in "<([" and name.isalpha() and name.islower() and name not in address:
        return "", f"{name} {address}"  # more likely a typo in the address than a name
    if re.fullmatch(r"\(.*\)", name):
        return parseaddr(f"someone@example.com {name}")[0], address
    if not re.fullmatch('".*"', name):
        name = '"{}"'.format(quote(name.strip("'")))
    # The address stays as written: the parser would drop a space in it, and so hide the typo.
    return parseaddr(f"{name} <someone@example.com>")[0], address
