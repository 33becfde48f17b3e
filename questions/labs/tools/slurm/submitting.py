"""sbatch and srun."""

import posixpath
import shlex
from collections.abc import Callable
from typing import Any

from courseiva.phrases import phrase
from courseiva.translation import gettext
from questions.labs import files
from questions.labs.calls import Call, Failure, NotSimulated, is_number
from questions.labs.commands import COMMANDS, Args, command
from questions.labs.limits import LimitError
from questions.labs.patterns import compress, expand
from questions.labs.settling import settle
from questions.labs.shell.interpreter import run_words
from questions.labs.state.slurm import MAX_JOBS, Job, Slurm
from questions.labs.tools.linux.text import read
from questions.labs.tools.slurm import batch
from questions.labs.tools.slurm.cluster import connect, gres, has_slurm, mebibytes, minutes, stamp
from questions.labs.tools.slurm.scheduler import Use, capable, place

OPTIONS = """
  -J, --job-name=NAME         the job's name
  -p, --partition=NAME        its partition
  -A, --account=NAME          its account
  -q, --qos=NAME              its quality of service
  -t, --time=TIME             its time limit
  -N, --nodes=COUNT           nodes
  -n, --ntasks=COUNT          tasks
  --ntasks-per-node=COUNT     tasks on each node
  -c, --cpus-per-task=COUNT   CPUs for each task
  --mem=SIZE                  memory on each node
  --mem-per-cpu=SIZE          memory for each CPU
  --gres=GPUS                 GPUs on each node, as gpu:[TYPE:]COUNT
  --gpus-per-node=GPUS        the same, as [TYPE:]COUNT
  --gpus-per-task=GPUS        GPUs for each task
  -G, --gpus=GPUS             GPUs in all
  -C, --constraint=FEATURES   what the nodes must have
  -w, --nodelist=NODES        these nodes
  -x, --exclude=NODES         not these nodes
  --exclusive                 share no node
  --reservation=NAME          run in this reservation
  -d, --dependency=JOBS       as in afterok:12
  -D, --chdir=DIRECTORY       where it runs"""
TEXTS = {"job-name": "name", "chdir": "workdir"} | {
    name: name
    for name in ("partition", "account", "qos", "constraint", "reservation", "output", "error")
}
NO_NODES = "Requested node configuration is not available"


def _count(text: str) -> int:
    if not is_number(text) or not 0 < int(text) < 10_000:
        raise ValueError(text)
    return int(text)


def _gpus(text: str) -> tuple[str, int]:
    return gres(f"gpu:{text}")


def _value(args: Args, option: str, convert: Callable[[str], Any], default: Any = None) -> Any:
    try:
        return convert(args.get(option)) if option in args else default
    except ValueError:
        if option == "nodes" and "-" not in args.get(option):
            raise Failure(
                f'{args.name}: error: "{args.get(option)}" is not a valid node count', 255
            ) from None
        what = {"time": "--time", "mem": "--mem", "gres": "generic resource (gres)"}.get(option)
        if not what:
            raise NotSimulated(f"{args.name} --{option}={args.get(option)}") from None
        raise Failure(
            f"{args.name}: error: Invalid {what} specification", 1 if option == "gres" else 255
        ) from None


def _job(call: Call, slurm: Slurm, args: Args, name: str) -> Job:
    job = Job(
        name=name,
        user=call.login.user,
        partition=slurm.default_partition,
        submitted=call.world.clock,
    )
    for option in TEXTS.keys() & args.options.keys():
        setattr(job, TEXTS[option], args.get(option)[:200])
    job.workdir = files.absolute(call, job.workdir or ".")
    job.required, job.excluded = expand(args.get("nodelist")), expand(args.get("exclude"))
    job.exclusive, job.held = "exclusive" in args, "user" if "hold" in args else ""
    job.time_limit, job.cpus = (
        _value(args, "time", minutes),
        _value(args, "cpus-per-task", _count, 1),
    )
    job.dependency = _value(args, "dependency", lambda text: Job(dependency=text).dependency, "")
    job.gpu_type, total = _value(args, "gpus", _gpus, ("", 0))
    tasks, per_node = _value(args, "ntasks", _count, 1), _value(args, "ntasks-per-node", _count)
    # Without --nodes, the job takes as few as the largest nodes allow.
    most_cpus = max((node.cpus for node in slurm.nodes.values()), default=1)
    most_gpus = max((node.gpus or 0 for node in slurm.nodes.values()), default=1)
    fewest = max(
        len(job.required),
        -(-tasks // (per_node or max(most_cpus // job.cpus, 1))),
        -(-total // (most_gpus or 1)),
    )
    job.nodes = _value(args, "nodes", _count, fewest)
    job.tasks, job.gpus = per_node or -(-tasks // job.nodes), -(-total // job.nodes)
    for option, convert in (("gres", gres), ("gpus-per-node", _gpus), ("gpus-per-task", _gpus)):
        if option in args:
            job.gpu_type, job.gpus = _value(args, option, convert)
            job.gpus *= job.tasks if option == "gpus-per-task" else 1
    per_cpu = _value(args, "mem-per-cpu", mebibytes)
    job.memory = _value(
        args, "mem", mebibytes, per_cpu and min(per_cpu * job.tasks * job.cpus, 10**9)
    )
    if "," in job.partition:
        raise NotSimulated(phrase("This lab does not simulate a job in several partitions."))
    return job


def _refusal(slurm: Slurm, job: Job) -> list[str]:
    """Return why the controller refuses the job: any details, and then the verdict."""
    if not (partition := slurm.partitions.get(job.partition)):
        return [f"invalid partition specified: {job.partition}", "Invalid partition name specified"]
    nodes = [slurm.nodes[name] for name in partition.nodes or [] if name in slurm.nodes]
    features = {feature for node in slurm.nodes.values() for feature in node.features}
    reservation, able = slurm.reservations.get(job.reservation), capable(slurm, job)
    rules = (
        (
            partition.state in ("DRAIN", "INACTIVE"),
            ["Required partition not available (inactive or drain)"],
        ),
        (job.qos not in slurm.qos, ["Invalid qos specification"]),
        (
            partition.allow_accounts and job.account not in partition.allow_accounts,
            ["Invalid account or account/partition combination specified"],
        ),
        (job.reservation and not reservation, ["Requested reservation is invalid"]),
        (
            reservation and job.user not in [*reservation.users, "root"],
            ["Access denied to requested reservation"],
        ),
        (set(job.required + job.excluded) - set(slurm.nodes), ["Invalid node name specified"]),
        (
            set(job.constraint.replace("|", "&").split("&")) - features - {""},
            ["Invalid feature specification"],
        ),
        (
            all(job.tasks * job.cpus > node.cpus for node in nodes),
            ["CPU count per node can not be satisfied", NO_NODES],
        ),
        (
            all(job.memory_on(node) > node.memory for node in nodes),
            ["Memory specification can not be satisfied", NO_NODES],
        ),
        (
            len(able) < job.nodes <= len(nodes) or not able or set(job.required) - set(able),
            [NO_NODES],
        ),
    )
    return next((messages for broken, messages in rules if broken), [])


def _submit(call: Call, args: Args, name: str, verdict: str) -> tuple[Slurm, str, Job]:
    slurm = connect(call, f"{args.name}: error: {verdict}")
    job = _job(call, slurm, args, name)
    if messages := _refusal(slurm, job):
        *details, last = messages
        lines = [f"{args.name}: error: {each}" for each in [*details, f"{verdict}: {last}"]]
        if "test-only" in args:
            lines[-1] = f"allocation failure: {last}"
        raise Failure("\n".join(lines))
    if len(slurm.jobs) >= MAX_JOBS:
        raise LimitError(gettext("A lab can have at most %(limit)s jobs.") % {"limit": MAX_JOBS})
    id_ = str(max(map(int, slurm.jobs), default=0) + 1)
    slurm.jobs[id_] = job
    return slurm, id_, job


def _directives(script: str) -> Args:
    words = []
    for line in script.split("\n"):
        if line.strip() and not line.lstrip().startswith("#"):
            break  # as in Slurm, directives after the first command are ignored
        if line.startswith("#SBATCH"):
            try:
                words += shlex.split(line.removeprefix("#SBATCH"), comments=True)
            except ValueError:
                raise NotSimulated(line) from None
    found = COMMANDS["sbatch"].parse(words)
    if found.words:
        raise Failure(
            f"sbatch: error: Invalid directive found in batch script: {found.words[0]}", 255
        )
    return found


def _test(call: Call, slurm: Slurm, id_: str) -> None:
    job = slurm.jobs.pop(id_)
    if not (names := place(call, slurm, job, Use(slurm))[0]):
        raise NotSimulated(
            phrase("This lab does not simulate “sbatch --test-only” for a job that would wait.")
        )
    cpus = sum(job.cpus_on(slurm.nodes[name]) for name in names)
    call.warn(
        f"sbatch: Job {id_} to start at {stamp(call.world.clock)} using {cpus} processors "
        f"on nodes {compress(names)} in partition {job.partition}"
    )


@command(
    "sbatch",
    f"""[OPTION]... SCRIPT
Submit a batch job. Options may also be on #SBATCH lines in the script.{OPTIONS}
  -o, --output=FILE           where its output goes
  -e, --error=FILE            where its errors go
  -H, --hold                  hold it
  --wrap=COMMAND              run this, in place of a script
  --test-only                 submit nothing, and say where it would start
  --parsable                  print only its id
  --mail-type=TYPE            accepted, with no effect
  --mail-user=ADDRESS         accepted, with no effect""",
    options_first=True,
    installed=has_slurm,
)
def sbatch(call: Call, args: Args) -> None:
    path = args.words[0] if args.words else "-"
    try:
        script = f"#!/bin/sh\n{args.get('wrap')}" if "wrap" in args else read(call, path)
    except files.FileError:
        raise Failure(f"sbatch: error: Unable to open file {path}") from None
    if not script.startswith("#!"):
        raise Failure(
            "sbatch: error: This does not look like a batch script.  The first\n"
            "sbatch: error: line must start with #! followed by the path to an interpreter.\n"
            "sbatch: error: For instance: #!/bin/sh"
        )
    args.options = _directives(script).options | args.options
    name = "wrap" if "wrap" in args else posixpath.basename(path) if args.words else "sbatch"
    slurm, id_, job = _submit(call, args, name, "Batch job submission failed")
    if "test-only" in args:
        _test(call, slurm, id_)
        return
    job.script, job.command = script, files.absolute(call, path) if args.words else ""
    call.print(id_ if "parsable" in args else f"Submitted batch job {id_}")


@command(
    "srun",
    f"""[OPTION]... COMMAND
Run a command on the cluster, if it can start at once.{OPTIONS}
  -I, --immediate             fail if it cannot start""",
    options_first=True,
    installed=has_slurm,
)
def srun(call: Call, args: Args) -> int:
    if not args.words:
        raise Failure("srun: fatal: No command given to execute.")
    if "SLURM_JOB_ID" in call.login.env:  # a step of the job that is running
        return run_words(call.nested(), args.words)
    slurm, id_, job = _submit(
        call, args, posixpath.basename(args.words[0]), "Unable to allocate resources"
    )
    settle(call)
    if job.state != "RUNNING":
        job.state, job.ended = "CANCELLED", call.world.clock
        if "immediate" in args:
            raise Failure("srun: error: Unable to allocate resources: Requested nodes are busy")
        advice = phrase(
            "A lab cannot wait (%(reason)s), so the job was canceled. Use sbatch to leave a "
            "job in the queue.",
            reason=job.reason,
        )
        raise Failure(
            f"srun: job {id_} queued and waiting for resources\n{call.err.worded(advice)}"
        )
    use = Use(slurm)
    for task, host in enumerate(name for name in job.node_list for _ in range(job.tasks)):
        login = batch.login_for(id_, job, host, use.gpus[host] - job.gpus_on(slurm.nodes[host]))
        if status := run_words(call.nested(login=login, terminal=False), args.words):
            call.warn(f"srun: error: {host}: task {task}: Exited with exit code {status}")
            job.exit_code = status
    job.runs_for = 0
    return job.exit_code
