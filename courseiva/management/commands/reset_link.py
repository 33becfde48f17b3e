from typing import Any

from django.core.management.base import CommandParser

from courseiva.accounts import links, second_factor, users
from courseiva.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Prints a one-time link that lets a person set a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument(
            "--remove-two-factor", action="store_true", help="for someone who lost their phone too"
        )

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = users.find(email)
        self.stdout.write(links.absolute(links.password_path(user, by=None)))
        if options["remove_two_factor"]:
            second_factor.remove(user, by=None)
