import shutil
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from courseiva.db import maintenance
from courseiva.errors import InputError
from courseiva.management.base import FileCommand
from courseiva.operations import demo
from courseiva.server import processes, sockets, static_files


class Command(FileCommand):
    help = "Serves a site with the bundled banks and a simulated cohort, apart from any real one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--reset", action="store_true", help="delete the demo's data first")

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DEMO:
            raise InputError("Run this as `courseiva demo`, which keeps it apart from a real site.")
        listener = sockets.claim("127.0.0.1", options["port"])
        if options["reset"] and settings.DATA_DIR.exists():
            shutil.rmtree(settings.DATA_DIR)
        self.say(f"Preparing the demo in {settings.DATA_DIR}")
        maintenance.prepare()
        sign_ins = demo.set_up()
        static_files.collect()

        listener.listen(processes.BACKLOG)
        self.stdout.write(f"\nThe Courseiva demo is at {sockets.address_of(listener)}/\n\n")
        for role, email, password in sign_ins:
            self.stdout.write(f"  {role:<11} {email:<23} {password}")
        self.stdout.write("\nThe passwords are new at each start. Ctrl-C stops the demo.")
        self.stdout.flush()
        processes.in_one_process(listener)
