from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from courseiva.accounts import links
from courseiva.checks import PLUGINS
from courseiva.db import maintenance
from courseiva.management.base import FileCommand, at_least_one
from courseiva.server import processes, sockets, static_files


class Command(FileCommand):
    help = "Creates or migrates the database, then serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 for every interface")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--processes", type=at_least_one, help="run this many, on gunicorn")
        parser.add_argument("--threads", type=at_least_one, default=processes.THREADS)
        parser.add_argument("--no-sweep", action="store_true", help="`scheduler` does the sweep")

    def handle(self, *args: Any, **options: Any) -> None:
        self.check(tags=[PLUGINS])
        listener = sockets.claim(options["host"], options["port"])
        maintenance.prepare()
        static_files.collect()
        if not settings.SITE_URL and not sockets.is_loopback(listener):
            settings.ALLOWED_HOSTS = ["*"]  # no mail goes out, so a forged host misleads nobody
            self.say("Passwords travel unencrypted. On the internet, set an https COURSEIVA_URL.")

        listener.listen(processes.BACKLOG)
        address = settings.SITE_URL or sockets.address_of(listener)
        self.stdout.write(f"Courseiva is at {address}/")
        if links.needs_administrator():
            self.stdout.write("Create the administrator with this one-time link:")
            self.stdout.write(f"  {address}{links.first_administrator_path()}")
        self.stdout.flush()

        threads, sweep = options["threads"], not options["no_sweep"]
        if count := options["processes"]:
            processes.in_processes(listener, processes=count, threads=threads, sweep=sweep)
        else:
            processes.in_one_process(listener, threads=threads, sweep=sweep)
