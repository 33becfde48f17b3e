from django.db import models
from django.utils.translation import gettext_lazy as _


class AuthorProfile(models.Model):
    """What an author's public page says of them, besides their byline and their questions."""

    name = models.CharField(
        _("name"),
        max_length=200,
        unique=True,
        help_text=_("Write it exactly as in the Author field of their questions."),
    )
    about = models.TextField(_("about the author"), max_length=4000, blank=True)
    link = models.URLField(_("website"), max_length=500, blank=True)

    class Meta:
        verbose_name = _("author profile")
        verbose_name_plural = _("author profiles")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
