"""The images of one question, gathered as its fields refer to them."""

import base64
import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import unquote, unquote_to_bytes

from courseiva.errors import InputError
from courseiva.files.images import EXTENSIONS, inspect_image
from courseiva.translation import gettext
from questions.records import ImageFile

FindFile = Callable[[str], bytes | None]  # an address, as the file spells it, to its bytes

_REMOTE = re.compile(r"https?://", re.IGNORECASE)


class Attachments:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._names: dict[bytes | str, str] = {}  # by content; by address if it is missing
        self._files: dict[str, bytes | None] = {}
        self._answers: dict[tuple[str, FindFile | None, str], str | None] = {}

    @property
    def files(self) -> tuple[ImageFile, ...]:
        return tuple(ImageFile(name=name, data=data) for name, data in self._files.items() if data)

    def name_for(self, address: str, find: FindFile | None, own_name: str = "") -> str | None:
        """The name to refer to the image by; None for one on the web, which is never fetched."""
        if (asked := (address, find, own_name)) not in self._answers:
            self._answers[asked] = self._name_for(*asked)
        return self._answers[asked]

    def _name_for(self, address: str, find: FindFile | None, own_name: str) -> str | None:
        embedded = address.startswith("data:")
        wanted = "" if embedded else _file_name(address)
        try:
            data = _embedded(address) if embedded else find(address) if find else None
            if data is not None:
                return self._keep(data, wanted, own_name)
            if _REMOTE.match(address):
                self._warn(
                    gettext("The image at %(address)s was not downloaded. It is now a link.")
                    % {"address": address[:200]}
                )
                return None
            self._warn(
                gettext("The image %(name)s is not in the file. Add it to the question.")
                % {"name": f'"{wanted}"'}
            )
        except InputError as error:
            self._warn(
                gettext('The image "%(name)s" was left out. %(reason)s')
                % {"name": wanted or "image", "reason": error}
            )
        if address not in self._names:
            self._names[address] = self._add(wanted, None)
        return self._names[address]

    def _keep(self, data: bytes, wanted: str, own_name: str) -> str:
        if data in self._names and not own_name:
            return self._names[data]
        extension = EXTENSIONS[media_type(data)]
        if own_name and self._files.setdefault(own_name, data) == data:
            return own_name
        self._names[data] = self._add(wanted or f"image.{extension}", data)
        return self._names[data]

    def _add(self, wanted: str, data: bytes | None) -> str:
        name = re.sub(r"[^\w.-]+", "-", wanted).strip("-.") or "image"
        while name in self._files:
            name = f"{len(self._files) + 1}-{name}"
        self._files[name] = data
        return name


@lru_cache(maxsize=4)
def media_type(data: bytes) -> str:
    """Checking an image decodes it, and hundreds of questions may share one."""
    return inspect_image(data).media_type


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(f"{text}==")
    except ValueError as error:
        raise InputError(gettext("Its base64 data is damaged.")) from error


def _embedded(address: str) -> bytes:
    header, _, content = address.partition(",")
    return (
        from_base64(unquote(content)) if header.endswith(";base64") else unquote_to_bytes(content)
    )


def _file_name(address: str) -> str:
    return re.split(r"[/\\]", unquote(address.partition("?")[0]))[-1][-100:]
