"""Size limits for users' files. Each is well above what authors bring."""

from pathlib import Path

from courseiva.errors import InputError
from courseiva.translation import gettext

MB = 1024 * 1024

MAX_FILE_BYTES = 100 * MB
MAX_STRUCTURED_BYTES = 20 * MB  # other programs' JSON, YAML or JavaScript
MAX_UNPACKED_BYTES = 300 * MB
MAX_ENTRIES = 50_000  # files in an archive; QTI 2 has one for each question
MAX_NESTING = 100  # levels of XML, HTML or JSON
MAX_IMAGE_BYTES = 10 * MB
MAX_IMAGE_PIXELS = 40_000_000
MAX_OPTIONS = 200  # of one question, in a sheet or in typed text
MAX_PDF_BYTES = 50 * MB
MAX_PDF_PAGES = 1_000
MAX_PDF_CHARACTERS = 1_500_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000


class UnreadableError(InputError):
    """A file cannot be opened. The message starts with its path."""


def megabytes(size: int) -> str:
    return f"{size // MB} MB"


def check_file_size(data: bytes) -> None:
    if not data:
        raise InputError(gettext("The file is empty."))
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            gettext("The file is over the limit of %(limit)s. Split it.")
            % {"limit": megabytes(MAX_FILE_BYTES)}
        )


def check_depth(depth: int) -> None:
    if depth > MAX_NESTING:
        raise too_deep()


def too_deep() -> InputError:
    message = gettext("The file is nested more than %(limit)d levels deep.")
    return InputError(message % {"limit": MAX_NESTING})


def read_limited(path: Path | str) -> bytes:
    """A file's bytes. Stops at the limit, since a pipe or a device has no size to ask for."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"{path}: {error.strerror or error}.") from error
    check_file_size(data)
    return data
