"""Images on the form of a question or a case study."""

from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courseiva.errors import InputError
from courseiva.files.limits import MAX_IMAGE_BYTES
from questions import images
from questions.models import Image


def inline_url(image: Image) -> str:
    """An image that is in no saved draft yet cannot be fetched from its address."""
    return f"data:{image.media_type};base64,{b64encode(image.data).decode()}"


def signed(named: dict[str, str], figure: str) -> str:
    """Return a form's `attached` field: its images' digests by name, and its figure's name."""
    return signing.dumps([named, figure], salt=__name__)


def unsigned(attached: str) -> tuple[dict[str, str], str]:
    """Return what `signed` was given. Raises BadSignature."""
    named, figure = signing.loads(attached, salt=__name__)
    return named, figure


@dataclass(frozen=True)
class Thumbnail:
    name: str
    source: str
    address: str  # what rendered text calls it

    @classmethod
    def of(cls, name: str, image: Image) -> "Thumbnail":
        return cls(name, inline_url(image), image.get_absolute_url())


class AttachingForm(forms.ModelForm):
    """A browser forgets a chosen file when the form comes back with a preview or an error.

    So an upload is stored at once, and the form carries the names in a signed field.
    """

    upload = forms.FileField(label=gettext_lazy("Add an image"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["upload"].widget.attrs["accept"] = "image/*"
        self.images: dict[str, str] = dict(self.instance.images)
        self.figure: str = getattr(self.instance, "figure_name", "")
        with suppress(signing.BadSignature):  # as on a form that has not been sent yet
            self.images, self.figure = unsigned(self.data.get("attached", ""))
        for name in self.data.getlist("detach") if self.is_bound else ():  # type: ignore[attr-defined]
            self.detach(name)
        stored = set(Image.objects.filter(pk__in=self.images.values()).values_list("pk", flat=True))
        self.purged = sorted(name for name, digest in self.images.items() if digest not in stored)
        for name in self.purged:
            self.detach(name)

    def detach(self, name: str) -> None:
        self.images.pop(name, None)
        self.figure = "" if name == self.figure else self.figure

    def clean_upload(self) -> str:
        """Gives the new image's name."""
        if not (file := self.cleaned_data["upload"]):
            if self.purged:
                message = _("These images were not saved in time. Add them again: %(names)s")
                raise forms.ValidationError(message % {"names": ", ".join(self.purged)})
            return ""
        data = file.read(MAX_IMAGE_BYTES + 1)
        try:
            images.store([data])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        self.images[file.name] = images.digest_of(data)
        return str(file.name)

    @property
    def attached(self) -> str:
        return signed(self.images, self.figure)

    @property
    def thumbnails(self) -> list[Thumbnail]:
        stored = images.load([self.images])
        return [Thumbnail.of(name, stored[digest]) for name, digest in sorted(self.images.items())]
