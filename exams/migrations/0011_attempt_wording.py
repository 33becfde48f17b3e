import re
from collections import defaultdict
from typing import Any

from django.db import migrations, models

from courseiva.phrases import PhraseDecoder, PhraseEncoder

KINDS = {
    "Unseen": "New questions",
    "Missed": "Missed questions",
    "Bookmarked": "Bookmarked questions",
    "Due for review": "Due for review",
    "Chosen questions": "Selected questions",
    "All topics": "All topics",
}


def stored(pattern: str, plural: str = "", **values: Any) -> dict[str, Any]:
    return {"pattern": pattern, "plural": plural, "values": values}


def part_of_a_selection(text: str) -> dict[str, Any] | str:
    if many := re.fullmatch(r"([0-9]{1,4}) topics", text):
        return stored("%(count)s topic", "%(count)s topics", count=int(many[1]))
    return stored(KINDS[text]) if text in KINDS else text


def wording_of(title: str) -> dict[str, Any] | None:
    """Return the phrase for a title that 0.1.0 made, or None for any other."""
    if found := re.fullmatch(r"(Practice|Timed quiz): (.+)", title):
        parts = {str(n): part_of_a_selection(t) for n, t in enumerate(found[2].split(" · "))}
        selection = stored(" · ".join(f"%({name})s" for name in parts), "", **parts)
        return stored(f"{found[1]}: %(selection)s", selection=selection)
    if found := re.fullmatch(r"(.+) (mock exam|diagnostic)", title):
        return stored(f"%(exam)s {found[2]}", exam=found[1])
    return None


def word_titles(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("exams", "Attempt").objects.using(schema_editor.connection.alias)
    ours = attempts.exclude(mode="assignment")  # an instructor typed that title
    by_title = defaultdict(list)
    for pk, title in ours.values_list("pk", "title").iterator():
        by_title[title].append(pk)
    for title, ids in by_title.items():
        if wording := wording_of(title):
            for start in range(0, len(ids), 500):
                attempts.filter(pk__in=ids[start : start + 500]).update(wording=wording)


class Migration(migrations.Migration):
    dependencies = [("exams", "0010_lti")]

    operations = [
        migrations.AddField("attempt", "wording", models.JSONField(editable=False, null=True)),
        # The columns stay as they are, and SQLite would copy both tables.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "attempt",
                    "notes",
                    models.JSONField(decoder=PhraseDecoder, default=list, encoder=PhraseEncoder),
                ),
                migrations.AlterField(
                    "assignment",
                    "notes",
                    models.JSONField(
                        blank=True, decoder=PhraseDecoder, default=list, encoder=PhraseEncoder
                    ),
                ),
            ]
        ),
        migrations.RunPython(word_titles, migrations.RunPython.noop),
    ]
