"""Django's makemessages, which here also finds stored phrases."""

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=phrase",
        "--keyword=Doubt",
        "--keyword=nphrase:1,2",
    ]
