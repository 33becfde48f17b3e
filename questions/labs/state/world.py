"""The whole state of a lab. An author's starting state is the same, with the defaults left out."""

from datetime import UTC, datetime
from typing import Annotated, Self

from pydantic import Field, JsonValue, model_validator

from courseiva.translation import gettext
from questions.labs.state.bcm import Bcm
from questions.labs.state.hosts import Host
from questions.labs.state.kubernetes import Kubernetes
from questions.labs.state.parts import ByRange, Moment, Part
from questions.labs.state.slurm import Slurm

EPOCH = 1_772_442_000  # 2026-03-02 09:00 UTC, when every lab starts
SHARED = ("/home/", "/cm/shared/", "/etc/slurm/")  # the same on every host


class Login(Part):
    """One shell. `ssh` and `sudo -i` start another, and `exit` ends it."""

    host: str
    user: str = "root"
    cwd: str = "/root"
    root: str = ""  # the software image's directory, after `chroot`
    env: dict[str, str] = {}
    status: int = 0
    stop_on_error: bool = False

    @property
    def home(self) -> str:
        return home_of(self.user)


class Editing(Part):
    """The file that an editor command opened. It is saved with that command's rights."""

    login: Login
    path: str
    then: list[str] = []  # a command to run after saving, as for `kubectl edit`


class World(Part):
    host: str = ""  # where the learner starts: the first host, unless given
    user: str = "root"
    users: list[str] = []  # other accounts
    mode: str = "shell"
    hosts: Annotated[dict[str, Host], ByRange, Field(min_length=1)] = {"head": Host()}
    shared: dict[str, str] = {}  # the files under SHARED
    repository: dict[str, list[str]] = {}  # the versions of each package that apt offers
    slurm: Slurm | None = None
    kubernetes: Kubernetes | None = None
    bcm: Bcm | None = None
    vars: dict[str, JsonValue] = {}  # for authors' commands

    clock: Moment = 0
    steps: int = 0
    logins: list[Login] = []
    history: list[str] = []
    permissions: dict[str, Annotated[str, Field(pattern="^[0-7]{3}$")]] = {}  # by path, in octal
    owners: dict[str, str] = {}  # by path; shown, with no effect
    editing: Editing | None = None

    @model_validator(mode="after")
    def _fill_in(self) -> Self:
        self.host = self.host or next(iter(self.hosts))
        managed = [
            *(self.slurm.nodes if self.slurm else []),
            *(self.kubernetes.nodes if self.kubernetes else []),
        ]
        for name in [self.host, *managed, *(login.host for login in self.logins)]:
            self.require_host(name)
        for path in [*self.shared, *(path for host in self.hosts.values() for path in host.files)]:
            if not path.startswith("/"):
                message = gettext("The path “%(path)s” must start with a slash.")
                raise ValueError(message % {"path": path})
        for path in self.shared:
            if not path.startswith(SHARED):
                message = gettext("The shared file “%(path)s” must be under one of: %(folders)s")
                raise ValueError(message % {"path": path, "folders": ", ".join(SHARED)})
        if not self.logins:
            self._begin()
        return self

    def _begin(self) -> None:
        owners = [job.user for job in self.slurm.jobs.values()] if self.slurm else []
        self.users = list(dict.fromkeys(["root", self.user, *self.users, *owners]))
        self.logins = [Login(host=self.host, user=self.user, cwd=home_of(self.user))]
        for number, host in enumerate(self.hosts.values()):
            host.ip = host.ip or (f"10.141.0.{number}" if number else "10.141.255.254")
            host.mac = host.mac.upper() or f"B8:CE:F6:10:2A:{number + 16:02X}"
            if host.gpus:
                host.install_gpu_software()
            for path in [path for path in host.files if path.startswith(SHARED)]:
                self.shared[path] = host.files.pop(path)
        for user in self.users[1:]:
            self.shared.setdefault(f"{home_of(user)}/", "")
        for cluster in (self.slurm, self.kubernetes, self.bcm):
            if cluster:
                cluster.begin(self.hosts)

    def uid(self, user: str) -> int:
        return 0 if user == "root" else 1000 + self.users.index(user) if user in self.users else 450

    def require_host(self, name: str) -> Host:
        if name not in self.hosts:
            message = gettext("“%(name)s” is not one of the hosts.")
            raise ValueError(message % {"name": name})
        return self.hosts[name]


def home_of(user: str) -> str:
    return "/root" if user == "root" else f"/home/{user}"


def when(moment: int) -> datetime:
    return datetime.fromtimestamp(EPOCH + moment, UTC)
