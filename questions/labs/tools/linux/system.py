"""Facts about a host and its processes."""

from courseiva.phrases import phrase
from questions.labs import files, machines
from questions.labs.calls import Call, Failure, NotSimulated, is_number
from questions.labs.commands import Args, command
from questions.labs.state.hosts import PROGRAMS
from questions.labs.state.world import when
from questions.labs.tools.layout import columns, pid_of


@command("hostname", "\nPrint the host's name.\n  -i, -I  its address\n  -f, -s  its name")
def hostname(call: Call, args: Args) -> None:
    args.exactly(0)
    call.print(call.host.ip if "I" in args else call.login.host)


@command("whoami", "\nPrint your user name.")
def whoami(call: Call, args: Args) -> None:
    call.print(call.login.user)


@command("id", "[USER]\nPrint a user's ids.")
def id_(call: Call, args: Args) -> None:
    [user] = args.exactly(1) if args.words else [call.login.user]
    if user not in call.world.users:
        if user in ("slurm", *call.host.services):  # a real host has accounts for its services
            raise NotSimulated(f"id {user}")
        raise Failure(f"id: '{user}': no such user")
    named = f"{call.world.uid(user)}({user})"
    call.print(f"uid={named} gid={named} groups={named}")


@command("date", "\nPrint the lab's time.\n  -u, --utc  in UTC, as always")
def date(call: Call, args: Args) -> None:
    args.exactly(0)
    time, _, year = when(call.world.clock).ctime().rpartition(" ")
    call.print(f"{time} UTC {year}")


@command("timedatectl", "[status]\nShow the time, and whether it is synchronized.")
def timedatectl(call: Call, args: Args) -> None:
    if args.words not in ([], ["status"]):
        raise NotSimulated(" ".join([args.name, *args.words]))
    now = f"{when(call.world.clock):%a %Y-%m-%d %H:%M:%S} UTC"
    call.print(f"{'Local time':>25}: {now}", "System clock synchronized: yes")


@command("uptime", "\nPrint how long the host has run.")
def uptime(call: Call, args: Args) -> None:
    hours, minutes = divmod((call.world.clock - call.host.booted) // 60, 60)
    days = f"{hours // 24} day{'s' * (hours >= 48)}, " if hours >= 24 else ""
    span = f"{days}{hours % 24:2}:{minutes:02}" if hours else f"{minutes} min"
    call.print(
        f" {when(call.world.clock):%H:%M:%S} up {span},  1 user,  load average: 0.08, 0.05, 0.01"
    )


@command("uname", "\nPrint the system's name.\n  -r  the kernel's release\n  -a  everything")
def uname(call: Call, args: Args) -> None:
    everything = f"Linux {call.login.host} {call.host.kernel} #1 SMP x86_64 GNU/Linux"
    call.print(everything if "a" in args else call.host.kernel if "r" in args else "Linux")


@command("nproc", "\nPrint the number of CPUs.")
def nproc(call: Call, args: Args) -> None:
    call.print(str(call.host.cpus))


@command("lscpu", "\nDescribe the CPUs.")
def lscpu(call: Call, args: Args) -> None:
    call.print(*columns([("Architecture:", "x86_64"), ("CPU(s):", call.host.cpus)]))


@command("free", "\nPrint the amount of memory.\n  -m  in MiB\n  -g  in GiB\n  -h  with units")
def free(call: Call, args: Args) -> None:
    def size(mebibytes: int) -> str:
        number = (
            mebibytes // 1024
            if "g" in args or "h" in args
            else mebibytes * (1 if "m" in args else 1024)
        )
        return f"{number}{'Gi' * ('h' in args)}".rjust(12)

    total, used = call.host.memory, call.host.memory // 50
    heads = ("total", "used", "free", "shared", "buff/cache", "available")
    call.print(" " * 8 + "".join(head.rjust(12) for head in heads))
    call.print("Mem:    " + "".join(map(size, (total, used, total - used, 0, 0, total - used))))


@command("df", "[FILE]\nShow the use of the disk.\n  -h, --human-readable  with units")
def df(call: Call, args: Args) -> None:
    for path in args.words:
        if not (files.is_file(call, path) or files.is_directory(call, path)):
            raise files.missing(call, path)
    if "human-readable" in args:
        heads, sizes = "Size  Used Avail", "880G   44G  836G"
    else:
        heads, sizes = "1K-blocks     Used Available", "922746880 46137344 876609536"
    call.print(f"Filesystem     {' ' * ('human-readable' in args)}{heads} Use% Mounted on")
    line = f"/dev/nvme0n1p2 {' ' * ('human-readable' in args)}{sizes}   5% /"
    call.print(*[line] * (len(args.words) or 1))


@command(
    "module",
    "load|unload|list NAME...\nLoad an environment module. Every tool is already on the path.",
)
def module(call: Call, args: Args) -> None:
    loaded = call.login.env.get("LOADEDMODULES", "").split(":")
    match args.words:
        case ["load" | "add", *names]:
            loaded += [name for name in names if name not in loaded]
        case ["unload" | "rm" | "purge", *names]:
            loaded = [name for name in loaded if names and name not in names]
        case ["list"]:
            call.print("Currently Loaded Modulefiles:", *(f" {name}" for name in loaded if name))
        case _:
            raise NotSimulated(" ".join(["module", *args.words]))
    call.login.env["LOADEDMODULES"] = ":".join(filter(None, loaded))


@command("set", "-e\nStop a script at its first error.", raw=True)
def set_(call: Call, args: Args) -> None:
    if not args.words or not all(
        word == "pipefail" or set(word) <= set("-euo") for word in args.words
    ):
        raise NotSimulated(" ".join(["set", *args.words]))
    if call.login is call.world.logins[-1]:
        raise NotSimulated(phrase("This lab does not simulate “set” outside a script."))
    call.login.stop_on_error = "e" in args.words[0]


def processes(call: Call) -> dict[int, tuple[str, str]]:
    """Return the user and command of each process, by its id."""
    host = call.host
    found = {
        pid_of(call.login.host, name): ("root", name) for name in host.services if host.runs(name)
    }
    return found | {each.pid: (each.user, each.name) for gpu in host.gpus for each in gpu.processes}


@command(
    "ps",
    "[aux]\nList services and the processes on GPUs.\n  -A, -e, -f  all of them\n"
    "  -p PID  only this one",
)
def ps(call: Call, args: Args) -> None:
    rows = [
        [user, pid, PROGRAMS.get(name, name)]
        for pid, (user, name) in sorted(processes(call).items())
    ]
    rows = [row for row in rows if "p" not in args or str(row[1]) in args.get("p").split(",")]
    call.print(*columns([["USER", "PID", "COMMAND"], *rows]))


@command("kill", "[-9] PID...\nEnd processes.", raw=True)
def kill(call: Call, args: Args) -> None:
    for word in args.words[args.words[:1] in (["-9"], ["-15"], ["-KILL"], ["-TERM"]) :] or [""]:
        if not is_number(word):
            raise NotSimulated(f"kill {word}")
        user, name = processes(call).get(int(word), ("", ""))
        if not user or not (call.is_root or user == call.login.user):
            raise Failure(
                f"bash: kill: ({word}) - {'Operation not permitted' if user else 'No such process'}"
            )
        if name in call.host.services:
            machines.stop(call, name)
        for gpu in call.host.gpus:
            gpu.processes = [each for each in gpu.processes if each.pid != int(word)]
