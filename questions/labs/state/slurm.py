"""A Slurm cluster. Times that are limits are in minutes, and memory is in MiB."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from courseiva.translation import gettext
from questions.labs.state.hosts import Host
from questions.labs.state.parts import ByRange, Moment, Names, Need, Part

Count = Annotated[int, Field(ge=0, le=10**9)]
Positive = Annotated[int, Field(ge=1, le=10**9)]
JobId = Annotated[str, StringConstraints(pattern=r"^[1-9][0-9]{0,8}$")]
MAX_JOBS = 100


class Node(Part):
    """A node as slurm.conf describes it. What is left out is taken from its host."""

    cpus: Count = 0
    memory: Count = 0
    gpus: Count | None = None
    gpu_type: str = ""
    features: Names = []
    drain: bool = False
    down: bool = False
    responding: bool = True
    silent: bool = False  # it is down only because it did not respond
    invalid: bool = False  # its host has less than this says
    reason: str = ""
    reason_user: str = "root"
    reason_at: Moment = -1800
    reboot: Literal["", "resume", "keep"] = ""  # asked for, once it has no jobs
    state: str = "idle"  # as sinfo shows it, without marks: idle, mixed, drained, down...

    def describe(self, host: Host) -> None:
        self.cpus, self.memory = self.cpus or host.cpus, self.memory or host.memory
        if self.gpus is None:
            self.gpus = len(host.gpus)
            self.gpu_type = self.gpu_type or (host.gpus[0].spec.short if host.gpus else "")

    @property
    def gres(self) -> str:
        return ":".join(filter(None, ["gpu", self.gpu_type, str(self.gpus)])) if self.gpus else ""


class Partition(Part):
    nodes: Names | None = None  # all of them
    default: bool = False
    state: Literal["UP", "DOWN", "DRAIN", "INACTIVE"] = "UP"
    max_time: Count | None = None
    default_time: Count | None = None
    max_nodes: Count | None = None
    allow_accounts: Names = []  # all, if empty


class Reservation(Part):
    nodes: Names
    users: Names = ["root"]
    start: Moment = -3600
    minutes: Count = 1440
    flags: Names = []

    @property
    def end(self) -> int:
        return self.start + 60 * self.minutes


class Qos(Part):
    max_gpus_per_user: Count | None = None
    max_jobs_per_user: Count | None = None
    max_wall: Count | None = None


class Job(Part):
    """A job. One that is PENDING starts by itself as soon as it can."""

    name: str = "job"
    user: str = "root"
    account: str = ""
    qos: str = "normal"
    partition: str = ""  # the default one
    nodes: Positive = 1
    tasks: Positive = 1  # on each node
    cpus: Positive = 1  # for each task
    gpus: Count = 0  # on each node
    gpu_type: str = ""
    memory: Count | None = None  # on each node; 0 is all of it
    time_limit: Count | None = None
    exclusive: bool = False
    constraint: str = ""
    required: Names = []
    excluded: Names = []
    reservation: str = ""
    dependency: str = Field(default="", pattern=r"^(after(ok|any|notok)?(:[0-9]{1,9})+)?$")
    held: Literal["", "user", "admin"] = ""
    script: str = ""  # run when it starts, up to the first command that is not simulated
    command: str = ""  # the script's path
    workdir: str = ""
    output: str = "slurm-%j.out"
    error: str = ""
    needs: list[Need] = []  # it fails at its start without these
    runs_for: Count | None = None  # seconds; without it, until its time limit
    state: Literal[
        "PENDING",
        "RUNNING",
        "COMPLETED",
        "FAILED",
        "CANCELLED",
        "TIMEOUT",
        "NODE_FAIL",
        "OUT_OF_MEMORY",
    ] = "PENDING"
    reason: str = "None"
    node_list: Names = []
    exit_code: int = 0
    restarts: int = 0
    place: int = 0  # in the queue, once it has been released; before that, its id
    submitted: Moment = -3600
    started: Moment | None = None
    ended: Moment | None = None

    @property
    def is_active(self) -> bool:
        return self.state in ("PENDING", "RUNNING")

    def cpus_on(self, node: Node) -> int:
        return node.cpus if self.exclusive else self.tasks * self.cpus

    def memory_on(self, node: Node) -> int:
        return 1000 * self.tasks * self.cpus if self.memory is None else self.memory or node.memory

    def gpus_on(self, node: Node) -> int:
        return (node.gpus or 0) if self.exclusive and self.gpus else self.gpus


class Slurm(Part):
    controller: str = ""  # the first host
    conf: str = "/etc/slurm/slurm.conf"  # written from the rest, unless the lab has this file
    nodes: Annotated[dict[str, Node], ByRange] = {}  # every other host, if empty
    partitions: dict[str, Partition] = {"defq": Partition()}
    reservations: dict[str, Reservation] = {}
    qos: dict[str, Qos] = {}
    jobs: dict[JobId, Job] = Field(default={}, max_length=MAX_JOBS)

    @property
    def default_partition(self) -> str:
        return next((name for name, each in self.partitions.items() if each.default), "")

    def running(self, node: str) -> list[Job]:
        return [
            job for job in self.jobs.values() if job.state == "RUNNING" and node in job.node_list
        ]

    def begin(self, hosts: dict[str, Host]) -> None:
        self.controller = self.controller or next(iter(hosts))
        self.nodes = self.nodes or {name: Node() for name in hosts if name != self.controller}
        self.qos = {"normal": Qos(), **self.qos}
        named = [self.controller, *self.nodes]
        if missing := [name for name in named if name not in hosts]:
            message = gettext("The Slurm node “%(name)s” is not one of the hosts.")
            raise ValueError(message % {"name": missing[0]})
        hosts[self.controller].provide("slurmctld", "Slurm controller daemon")
        for name, node in self.nodes.items():
            node.describe(hosts[name])
            hosts[name].provide("slurmd", "Slurm node daemon")
        for name in named:
            hosts[name].provide("munge", "MUNGE authentication service")
        for partition in self.partitions.values():
            partition.default = partition.default or not self.default_partition
            partition.nodes = list(self.nodes) if partition.nodes is None else partition.nodes
        for id_, job in self.jobs.items():
            self._begin_job(id_, job)
        groups = [each.nodes or [] for each in self.partitions.values()]
        groups += [job.node_list + job.required for job in self.jobs.values()]
        if missing := [name for group in groups for name in group if name not in self.nodes]:
            message = gettext("“%(name)s” is not one of the Slurm nodes.")
            raise ValueError(message % {"name": missing[0]})

    def _begin_job(self, id_: str, job: Job) -> None:
        job.partition = job.partition or self.default_partition
        if job.partition not in self.partitions or job.qos not in self.qos:
            message = gettext("The partition or QOS of job %(job)s does not exist.")
            raise ValueError(message % {"job": id_})
        if job.node_list:
            job.nodes = len(job.node_list)
            job.state = "RUNNING" if job.state == "PENDING" else job.state
            job.started = job.submitted if job.started is None else job.started
        elif job.state == "RUNNING":
            message = gettext("Job %(job)s is running, so it needs a “node_list”.")
            raise ValueError(message % {"job": id_})
        if not job.is_active and job.ended is None:
            job.ended = (job.started or job.submitted) + (job.runs_for or 60)
