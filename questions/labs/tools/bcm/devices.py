"""cmsh's commands that act on the machines themselves."""

from courseiva.phrases import phrase
from questions.labs import machines
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args
from questions.labs.state.bcm import Machine
from questions.labs.tools.bcm import objects
from questions.labs.tools.bcm.provisioning import bcm_of, give_image, notice
from questions.labs.tools.bcm.verbs import TARGETS, table, targets, verb
from questions.labs.tools.slurm.scheduler import set_reason


def _machines(
    call: Call, args: Args, words: list[str], *, or_all: bool = False
) -> dict[str, Machine]:
    bcm, names = bcm_of(call), targets(call, args, words, or_all=or_all)
    if new := [name for name in names if name not in bcm.devices and not or_all]:
        raise Failure(f"{new[0]} has not been committed")
    return {
        name: bcm.machines.setdefault(name, Machine(powered=False))
        for name in names
        if name in bcm.devices
    }


def _dotted(name: str) -> str:
    return f"{name} ".ljust(25, ".")


@verb("status, ds", f"[NODE]\nShow whether nodes are up.{TARGETS}", device=True)
def status(call: Call, args: Args) -> None:
    for name in _machines(call, args, args.words, or_all=True):
        call.print(f"{_dotted(name)} {objects.status_of(call, name)}")


@verb(
    "power",
    f"status|on|off|reset [NODE]\nControl the power. In a lab, a node boots at once.{TARGETS}",
    device=True,
)
def power(call: Call, args: Args) -> None:
    action, *words = args.words or [""]
    if action not in ("status", "on", "off", "reset"):
        raise NotSimulated(f"power {action}")
    bcm = bcm_of(call)
    for name, machine in _machines(call, args, words, or_all=action == "status").items():
        control, state = bcm.devices[name].powercontrol, action.upper()
        if name == bcm.head and action != "status":
            raise NotSimulated(
                phrase(
                    "This lab does not simulate “%(what)s” for the head node.",
                    what=f"power {action}",
                )
            )
        if control in ("", "none") or name not in call.world.hosts:
            state = "FAILED"
        elif action == "status":
            state = "ON" if machine.powered else "OFF"
        elif action == "off":
            machines.power_off(call, name)
            machine.powered, machine.message = False, ""
        elif action == "reset" or not machine.powered:
            machines.reboot(call, name)
        call.print(f"{_dotted(control)} [{state:^9}] {name}")


@verb("reboot, shutdown", f"[NODE]\nRestart or stop nodes that are up.{TARGETS}", device=True)
def reboot(call: Call, args: Args) -> None:
    for name, machine in _machines(call, args, args.words).items():
        if name == bcm_of(call).head:
            raise NotSimulated(
                phrase("This lab does not simulate “%(what)s” for the head node.", what=args.name)
            )
        if machine.status != "UP":
            call.print(f"{name}: Unable to {args.name}: the node is not up")
            continue
        call.print(f"{name}: {args.name.title()} in progress ...")
        machine.powered = False
        (machines.reboot if args.name == "reboot" else machines.power_off)(call, name)


@verb("open, close", f"[NODE]\nStart or stop monitoring nodes.{TARGETS}", device=True)
def open_(call: Call, args: Args) -> None:
    for machine in _machines(call, args, args.words).values():
        machine.closed = args.name == "close"


@verb(
    "imageupdate",
    "[NODE]\nCopy the image to running nodes. Without -w, it is a dry run.\n"
    f"  -w, --write  really do it\n  --wait  accepted, with no effect{TARGETS}",
    device=True,
)
def imageupdate(call: Call, args: Args) -> None:
    bcm = bcm_of(call)
    if "write" not in args:
        call.print(
            "Performing dry run (use synclog command to review result, then pass -w to "
            "perform real update)..."
        )
    for name, machine in _machines(call, args, args.words).items():
        image = bcm.images.get(bcm.image_of(bcm.devices[name]))
        if machine.status != "UP" or not image or image.locked:
            call.print(f"{name}: Unable to update: the node is not up, or its image is locked")
            continue
        what = (
            f"{bcm.head}:{image.path} to {name}:/, mode UPDATE, dry run = "
            f"{'no' if 'write' in args else 'yes'}"
        )
        call.print(
            notice(call, f"Provisioning started: sending {what}"),
            notice(call, f"Provisioning completed: sent {what}"),
        )
        if "write" in args:
            give_image(call, name)


@verb(
    "drain, undrain, drainstatus",
    f"[NODE]\nKeep new Slurm jobs off nodes, or allow them.\n  -r, --reason=TEXT  why{TARGETS}",
    device=True,
)
def drain(call: Call, args: Args) -> None:
    slurm, rows = call.world.slurm, []
    if not slurm:
        raise NotSimulated.without(args.name, "Slurm")
    for name in _machines(call, args, args.words, or_all=args.name == "drainstatus"):
        if node := slurm.nodes.get(name):
            node.drain = {"drain": True, "undrain": node.invalid}.get(args.name, node.drain)
            if args.name == "drain":
                set_reason(call, node, args.get("reason", "Drained by CMDaemon"), "root")
            rows.append(["slurm", name, "Drained" * node.drain, node.reason * node.drain])
    table(call, ["Engine", "Node", "Status", "Reason"], rows)


@verb("newnodes", "\nList the machines that have booted but match no device.", device=True)
def newnodes(call: Call, args: Args) -> None:
    args.exactly(0)
    bcm = bcm_of(call)
    known = {device.mac for device in bcm.devices.values()}
    rows = [
        [host.mac]
        for name, host in call.world.hosts.items()
        if not host.up and host.mac not in known and bcm.machines.get(name, Machine()).powered
    ]
    if not rows:
        return call.print("No new nodes currently available.")
    call.print("The following nodes (in order of appearance) are waiting to be assigned:")
    return table(call, ["MAC"], rows)
