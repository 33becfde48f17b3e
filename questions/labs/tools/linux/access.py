"""Becoming another user, and reaching the lab's other hosts."""

from collections.abc import Iterable

from courseiva.phrases import phrase
from questions.labs import files, machines
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args, command
from questions.labs.patterns import expand
from questions.labs.shell.interpreter import run_text, run_words
from questions.labs.state.world import home_of
from questions.labs.tools.builtins import enter
from questions.labs.tools.linux.filesystem import copy
from questions.labs.tools.linux.text import lines_of


def _hosts(call: Call, words: list[str]) -> Iterable[str]:
    return call.world.hosts


def _host_at(call: Call, address: str) -> str | None:
    if address in ("localhost", "127.0.0.1"):
        return call.login.host
    return next(
        (name for name, host in call.world.hosts.items() if address in (name, host.ip)), None
    )


def _connect(call: Call, target: str, user: str = "") -> Call:
    named, _, address = target.rpartition("@")
    user, host = named or user or call.login.user, _host_at(call, address)
    if not host and "." in address:
        raise NotSimulated(f"ssh {address}")
    if not host:
        raise Failure(f"ssh: Could not resolve hostname {address}: Name or service not known", 255)
    if not call.world.hosts[host].up:
        raise Failure(f"ssh: connect to host {address} port 22: No route to host", 255)
    if user not in call.world.users:
        raise Failure(f"{user}@{address}: Permission denied (publickey).", 255)
    return call.subshell(host=host, user=user, cwd=home_of(user), env={})


@command(
    "ssh",
    """[USER@]HOST [COMMAND]
    Log in to another of the lab's hosts, or run a command there.
      -l USER     log in as this user
      -o OPTION   accepted, with no effect
      -t, -q, -n  accepted, with no effect""",
    options_first=True,
    completer=_hosts,
)
def ssh(call: Call, args: Args) -> int:
    if not args.words:
        raise Failure("usage: ssh destination [command [argument ...]]", 255)
    inner = _connect(call, args.words[0], args.get("l"))
    if args.words[1:] or call.stdin is not None:
        return run_text(inner, " ".join(args.words[1:]) or "bash")
    return enter(inner)


@command(
    "scp", "[HOST:]SOURCE [HOST:]TARGET\nCopy files between hosts.\n  -p, -r  include directories"
)
def scp(call: Call, args: Args) -> None:
    def end(word: str) -> tuple[Call, str]:
        host, _, path = word.rpartition(":")
        return (_connect(call, host) if host else call), path.removeprefix("~/") or "."

    source, target = map(end, args.exactly(2))
    if "r" not in args:
        files.read(*source)
    copy(*source, *target)


@command(
    "pdsh",
    "-w HOSTS COMMAND\nRun a command on several hosts.\n  -w HOSTS  as in gpu[01-04]",
    options_first=True,
)
def pdsh(call: Call, args: Args) -> None:
    if "w" not in args or not args.words:
        raise NotSimulated(phrase("This lab does not simulate pdsh without -w and a command."))
    for host in expand(args.get("w")):
        inner = call.piped()
        inner.err = inner.out
        run_words(inner, ["ssh", host, *args.words])
        call.print(*(f"{host}: {line}" for line in lines_of(inner.out.text())))


@command(
    "ping",
    "HOST\nCheck that a host answers.\n  -c COUNT  how often\n"
    "  -W, -w SECONDS  accepted, with no effect",
    completer=_hosts,
)
def ping(call: Call, args: Args) -> int:
    [address] = args.exactly(1)
    if not (name := _host_at(call, address)):
        if "." in address:
            raise NotSimulated(f"ping {address}")
        raise Failure(f"ping: {address}: Name or service not known", 2)
    host, count = call.world.hosts[name], min(args.number("c", 3), 20)
    call.print(f"PING {address} ({host.ip}) 56(84) bytes of data.")
    for number in range(1, count + 1):
        answer = f"64 bytes from {name} ({host.ip}): icmp_seq={number} ttl=64 time=0.2 ms"
        call.print(
            answer
            if host.up
            else f"From {call.host.ip} icmp_seq={number} Destination Host Unreachable"
        )
    call.print("", f"--- {address} ping statistics ---")
    call.print(
        f"{count} packets transmitted, {count * host.up} received, {100 - 100 * host.up}% "
        "packet loss"
    )
    return int(not host.up)


@command("ip", "address|link [show]\nShow the host's network interface.")
def ip(call: Call, args: Args) -> None:
    what, *rest = args.words or ["?"]
    if rest not in ([], ["show"]) or not ("address".startswith(what) or "link".startswith(what)):
        raise NotSimulated(" ".join([args.name, *args.words]))
    call.print(
        "2: eth0: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1500 state UP",
        f"    link/ether {call.host.mac.lower()} brd ff:ff:ff:ff:ff:ff",
    )
    if "address".startswith(what):
        call.print(f"    inet {call.host.ip}/16 scope global eth0")


@command(
    "sudo",
    """[OPTION]... COMMAND
    Run a command as root, or as another user.
      -u, --user=USER  as this user
      -i, --login      start a shell in the user's home
      -s, --shell      start a shell here
      -E, -H           accepted, with no effect""",
    options_first=True,
)
def sudo(call: Call, args: Args) -> int:
    user = args.get("user", "root")
    if user not in call.world.users:
        raise Failure(f"sudo: unknown user {user}")
    inner = call.subshell(user=user, cwd=home_of(user) if "login" in args else call.login.cwd)
    if args.words:
        return run_words(inner, ["env", *args.words] if "=" in args.words[0] else args.words)
    if "login" not in args and "shell" not in args:
        raise Failure("usage: sudo [-u user] [-i | -s] [command [arg ...]]")
    return enter(inner)


@command(
    "su",
    "[-] [USER]\nBecome another user.\n  -c, --command=TEXT  run this\n"
    "  -l, --login  start in the user's home",
)
def su(call: Call, args: Args) -> int:
    user = next((word for word in args.words if word != "-"), "root")
    if user not in call.world.users:
        raise Failure(f"su: user {user} does not exist")
    if not call.is_root:
        raise NotSimulated.without("su", "sudo")
    at_home = "-" in args.words or "login" in args
    inner = call.subshell(user=user, cwd=home_of(user) if at_home else call.login.cwd)
    return run_text(inner, args.get("command")) if "command" in args else enter(inner)


@command(
    "reboot, systemctl reboot, poweroff, shutdown",
    "\nRestart or stop this host.\n  -r  restart\n  -h  stop",
)
def reboot(call: Call, args: Args) -> None:
    if not call.is_root:
        raise Failure("Failed to reboot system via logind: Interactive authentication required.")
    if args.name.endswith("reboot") or "r" in args:
        machines.reboot(call, call.login.host)
    elif call.login.host == call.world.host:
        raise NotSimulated(
            phrase(
                "This lab does not simulate “%(what)s” on %(host)s.",
                what=args.name,
                host=call.login.host,
            )
        )
    else:
        machines.power_off(call, call.login.host)
