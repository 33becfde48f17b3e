"""The owner's pages, such as a privacy policy and terms."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from courseiva import audit
from courseiva.phrases import phrase
from courseiva.site import changes
from courseiva.site.models import SitePage
from courseiva.web.deletion import PlainDeletionAdmin


class PageForm(forms.ModelForm):
    slug = forms.SlugField(
        label=_("Address"),
        max_length=80,
        required=False,
        help_text=_("The part after /pages/. Leave it empty to use the title."),
    )
    ask_again = forms.BooleanField(
        label=_("Ask everyone to accept this change"),
        required=False,
        help_text=_("They are asked the next time that they sign in."),
    )

    class Meta:
        model = SitePage
        fields = ["title", "text", "must_be_accepted", "slug"]
        help_texts = {
            "text": _("You can use Markdown."),
            "must_be_accepted": _(
                "New users accept it when they sign up, and others when they next sign in."
            ),
        }

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("title", ""))[:80]
        if not slug and "title" in self.cleaned_data:
            raise forms.ValidationError(_("Enter an address in Latin letters, such as terms."))
        return slug or self.instance.slug


@admin.register(SitePage)
class SitePageAdmin(PlainDeletionAdmin):
    form = PageForm
    change_list_template = "admin/site/pages.html"
    list_display = ["title", "changed", "accepted_by"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[SitePage]:
        newest = Q(acceptances__edition=F("edition"))
        rows: QuerySet[SitePage] = super().get_queryset(request)
        return rows.annotate(people=Count("acceptances", filter=newest)).order_by("pk")

    def view_on_site(self, obj: SitePage) -> str:
        return obj.get_absolute_url()

    def get_fields(self, request: HttpRequest, obj: SitePage | None = None) -> list[Any]:
        again = ["ask_again"] if obj and obj.must_be_accepted else []
        return ["title", "text", "must_be_accepted", *again, "slug"]

    @admin.display(description=_("People who accepted it"))
    def accepted_by(self, page: Any) -> str:
        return str(page.people if page.must_be_accepted else _("Not required"))

    def save_model(self, request: Any, obj: SitePage, form: Any, change: bool) -> None:
        obj.edition += form.cleaned_data["ask_again"]
        if "text" in form.changed_data:
            obj.changed = timezone.now()
        obj.save()
        changes.change()
        # The log keeps each wording, so the owner can show what a person accepted.
        details = {"page": obj.pk, "edition": obj.edition, "text": obj.text}
        summary = phrase("Saved the page %(title)s", title=obj.title)
        audit.record(request.user, "site.page_saved", summary, details=details)

    def delete_model(self, request: Any, obj: SitePage) -> None:
        summary = phrase("Deleted the page %(title)s", title=obj.title)
        audit.record(request.user, "site.page_deleted", summary)
        obj.delete()
        changes.change()
