"""MUNGE, with which Slurm's hosts authenticate each other. They must have loaded the same key."""

from courseiva.phrases import phrase
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args, command
from questions.labs.state.hosts import Host
from questions.labs.tools.layout import digest

NO_SOCKET = 'Failed to access "/run/munge/munge.socket.2": No such file or directory'


def _key(host: Host) -> list[str]:
    return list(host.services["munge"].loaded.values()) if "munge" in host.services else []


def trusts(one: Host, other: Host) -> bool:
    """Return whether the hosts accept each other. One whose key the lab leaves out has any."""
    keys = _key(one), _key(other)
    return one.runs("munge") and other.runs("munge") and (not all(keys) or keys[0] == keys[1])


def _has_munge(call: Call) -> bool:
    return "munge" in call.host.services


def _credential(name: str, host: Host) -> str:
    return f"MUNGE:{digest(name, _key(host))}:"


@command("munge", "-n\nPrint a credential.\n  -n, --no-input  an empty one", installed=_has_munge)
def munge(call: Call, args: Args) -> None:
    if "no-input" not in args:
        raise NotSimulated.without("munge", "-n")
    if not call.host.runs("munge"):
        raise Failure(f"munge: Error: {NO_SOCKET}", 6)
    call.print(_credential(call.login.host, call.host))


@command("unmunge", "\nCheck the credential in the input.", installed=_has_munge)
def unmunge(call: Call, args: Args) -> None:
    if call.stdin is None:
        raise NotSimulated(phrase("This lab does not simulate reading from the keyboard."))
    if not call.host.runs("munge"):
        raise Failure(f"unmunge: Error: {NO_SOCKET}", 6)
    for name, host in call.world.hosts.items():
        if call.stdin.strip() == _credential(name, host) and trusts(host, call.host):
            return call.print(
                "STATUS:          Success (0)", f"ENCODE_HOST:     {name} ({host.ip})"
            )
    raise Failure("unmunge: Error: Invalid credential", 14)
