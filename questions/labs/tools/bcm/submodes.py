"""cmsh's submodes: an object's roles, kernel modules and boot interface."""

from questions.labs.calls import Call, NotSimulated
from questions.labs.commands import Args
from questions.labs.state.bcm import Device
from questions.labs.tools.bcm import objects
from questions.labs.tools.bcm.provisioning import bcm_of, roles_of
from questions.labs.tools.bcm.verbs import VERBS, set_, subject, table, verb


@verb("roles, kernelmodules, interfaces", "[NAME]\nEnter a submode of the object.")
def submode(call: Call, args: Args) -> None:
    mode, name, words = subject(call, args)
    if words or args.name not in [*objects.parameters(mode), "interfaces" * (mode == "device")]:
        raise NotSimulated.within(args.name, mode)
    bcm_of(call).session.name, bcm_of(call).session.submode = name, args.name


def in_submode(call: Call, words: list[str]) -> None:
    bcm = bcm_of(call)
    session = bcm.session
    entity = objects.require(bcm, session.mode, session.name)
    match session.submode, words:
        case "interfaces", ["list" | "ls"]:
            table(
                call,
                ["Type", "Network device name", "IP", "Network"],
                [["physical", "BOOTIF [prov]", entity.ip, entity.network]],
            )
        case "interfaces", ["use", "BOOTIF" | "bootif"]:
            pass
        case "interfaces", ["set" | "get" as name, *rest] if {"ip", "network"} & set(rest[:2]):
            VERBS[name].function(
                call, Args(name, [word for word in rest if word.upper() != "BOOTIF"])
            )
        case "roles" | "kernelmodules", ["list" | "ls"]:
            own = getattr(entity, session.submode)
            inherited = roles_of(bcm, entity)[len(own) :] if isinstance(entity, Device) else []
            table(
                call,
                ["Name (key)"],
                [
                    [each]
                    for each in [
                        *(f"[category:{entity.category}] {role}" for role in inherited),
                        *own,
                    ]
                ],
            )
        case ("roles", ["assign" | "unassign" as name, item]) | (
            "kernelmodules",
            ["add" | "remove" as name, item],
        ):
            set_(
                call,
                Args(
                    "append" if name in ("assign", "add") else "removefrom", [session.submode, item]
                ),
            )
        case _:
            raise NotSimulated.within(" ".join(words), session.submode)
