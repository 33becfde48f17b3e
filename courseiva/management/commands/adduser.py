import sys
from typing import Any

from django.core.management.base import CommandParser

from courseiva.accounts import links, users
from courseiva.accounts.models import ROLES
from courseiva.errors import InputError
from courseiva.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Creates an account. Without a password, prints a link to choose one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--role", choices=ROLES, default="learner")
        parser.add_argument("--name", default="")
        parser.add_argument("--password-stdin", action="store_true", help="read the password")

    def handle(self, *args: Any, email: str, role: str, name: str, **options: Any) -> None:
        password = sys.stdin.readline().rstrip("\r\n") if options["password_stdin"] else None
        if password == "":
            raise InputError("--password-stdin found no password on standard input.")
        user = users.add(email, role=role, password=password, name=name)
        self.say(f"Added {user.email} as {role}.")
        if password is None:
            self.say("They choose their password with this one-time link:")
            self.stdout.write(links.absolute(links.password_path(user, by=None)))
