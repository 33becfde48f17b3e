"""cmsh's objects as one session sees them: what is committed, under its own changes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network
from typing import Any

from courseiva.phrases import phrase
from questions.labs.calls import Call, Failure, NotSimulated, is_number
from questions.labs.state.bcm import Bcm, Category, Device, Entity, Network, SoftwareImage
from questions.labs.tools.bcm.provisioning import bcm_of


@dataclass(frozen=True)
class Mode:
    field: str  # of the state
    model: type[Entity]
    title: str
    key: str
    columns: tuple[str, ...]


MODES = {
    "device": Mode(
        "devices",
        Device,
        "Device",
        "hostname",
        ("type", "hostname", "mac", "category", "ip", "network", "status"),
    ),
    "category": Mode(
        "categories", Category, "Category", "name", ("name", "softwareimage", "nodes")
    ),
    "softwareimage": Mode(
        "images", SoftwareImage, "SoftwareImage", "name", ("name", "path", "kernelversion", "nodes")
    ),
    "network": Mode(
        "networks", Network, "Network", "name", ("name", "netmaskbits", "baseaddress", "domainname")
    ),
}
TITLES = (
    "MAC", "IP", "MTU", "Software image", "Install mode", "Next install mode", ("New node install "
"mode"),
    "Power control", "Kernel version", "Kernel parameters", "Kernel modules", "Base address",
    "Netmask bits", "Domain name", "Node booting",
)  # fmt: skip
HIDDEN = ("packages", "needs")
BOOLEANS = dict.fromkeys(("yes", "1", "on", "true"), True) | dict.fromkeys(
    ("no", "0", "off", "false"), False
)


def title_of(parameter: str) -> str:
    return next(
        (each for each in TITLES if each.replace(" ", "").lower() == parameter), parameter.title()
    )


def parameters(mode: str) -> list[str]:
    return [name for name in MODES[mode].model.model_fields if name not in HIDDEN]


def committed(bcm: Bcm, mode: str) -> dict[str, Any]:
    found: dict[str, Any] = getattr(bcm, MODES[mode].field)
    return found


def visible(bcm: Bcm, mode: str) -> dict[str, Any]:
    changes = bcm.session.changes.get(mode, {})
    changed = {
        name: body and MODES[mode].model.model_validate(body) for name, body in changes.items()
    }
    return {name: each for name, each in sorted((committed(bcm, mode) | changed).items()) if each}


def require(bcm: Bcm, mode: str, name: str) -> Any:
    if not (found := visible(bcm, mode).get(name)):
        raise Failure(
            f"Unable to find {mode}: {name}" if name else "No object is selected. Use one first."
        )
    return found


def change(bcm: Bcm, mode: str, name: str, entity: Entity | None) -> None:
    bcm.session.changes.setdefault(mode, {})[name] = entity.model_dump() if entity else None
    bcm.session.warned = False


def status_of(call: Call, name: str) -> str:
    bcm = bcm_of(call)
    machine, host = bcm.machines.get(name), call.world.hosts.get(name)
    text = f"[{machine.status if machine else 'DOWN':^8}]".replace("[I", "[ I").replace(
        "ED]", "ED ]"
    )
    if not (machine and host and name in bcm.devices):
        return text
    if host.up and machine.status == "DOWN":
        return f"{text}, pingable"
    device = bcm.devices[name]
    if (
        host.up
        and name != bcm.head
        and (machine.image, machine.category) != (bcm.image_of(device), device.category)
    ):
        return (
            f"{text}, restart required "
            f"({'category' if machine.category != device.category else 'software image'})"
        )
    return f"{text} ({machine.message})" if machine.message else text


def shown(call: Call, mode: str, name: str) -> dict[str, str]:
    """Return every parameter of the object as cmsh prints it."""
    bcm = bcm_of(call)
    entity = require(bcm, mode, name)
    values = {MODES[mode].key: name}
    for parameter in parameters(mode):
        value = getattr(entity, parameter)
        values[parameter] = (
            " ".join(value)
            if isinstance(value, list)
            else ("no", "yes")[value]
            if isinstance(value, bool)
            else str(value)
        )
    if mode != "device":
        return values | {
            "nodes": str(
                sum(each[0] == "Device" for each in users(bcm, mode, name, inherited=True))
            )
        }
    category = visible(bcm, "category").get(entity.category)
    for parameter in ("softwareimage", "installmode"):
        if category and not values[parameter]:
            values[parameter] = f"{getattr(category, parameter)} (category:{entity.category})"
    return values | {
        "type": "HeadNode" if name == bcm.head else "PhysicalNode",
        "status": status_of(call, name),
    }


def users(bcm: Bcm, mode: str, name: str, *, inherited: bool = False) -> list[tuple[str, str, str]]:
    """Return the type, name and parameter of each committed object that refers to this one."""
    return [
        (MODES[other].title, key, mode)
        for other in ("category", "device")
        for key, each in committed(bcm, other).items()
        if getattr(each, mode, None) == name
        or (
            inherited
            and (other, mode) == ("device", "softwareimage")
            and bcm.image_of(each) == name
        )
    ]


def parsed(bcm: Bcm, mode: str, parameter: str, words: list[str]) -> Any:
    """Return the value that `set` stores for the words."""
    if parameter not in parameters(mode):
        raise NotSimulated(
            phrase("This lab does not simulate the parameter “%(name)s”.", name=parameter)
        )
    text, default = " ".join(words), MODES[mode].model.model_fields[parameter].default
    if parameter in MODES and text:
        require(bcm, parameter, text)
    if isinstance(default, list):
        return words
    try:
        if isinstance(default, bool):
            return BOOLEANS[text.lower()]
        if parameter in ("ip", "baseaddress", "gateway"):
            return str(IPv4Address(text))
    except (KeyError, ValueError):
        raise Failure(f"Illegal value for {parameter}: {text}") from None
    valid = {
        "mac": re.fullmatch(r"([0-9A-Fa-f]{2}:){5}[0-9A-Fa-f]{2}", text),
        "netmaskbits": is_number(text) and int(text) <= 32,
        "mtu": is_number(text),
    }.get(
        parameter,
        not parameter.endswith("installmode")
        or text.upper() in ("", "AUTO", "FULL", "MAIN", "NOSYNC", "SKIP"),
    )
    if not valid:
        raise Failure(f"Illegal value for {parameter}: {text}")
    return (
        int(text)
        if isinstance(default, int)
        else text.upper()
        if parameter.endswith(("mac", "installmode"))
        else text
    )


def violations(bcm: Bcm, mode: str, name: str, entity: Any) -> Iterator[tuple[str, str]]:
    """Yield the field and message of each reason why the change cannot be committed."""
    if entity is None:
        yield from (
            (field, f"Still used by {kind} {key}") for kind, key, field in users(bcm, mode, name)
        )
        if mode == "device" and name == bcm.head:
            yield "hostname", "The head node cannot be removed"
        return
    for field in [each for each in MODES if each in parameters(mode)]:
        value = getattr(entity, field)
        optional = mode == "device" and (
            field == "softwareimage" or (field == "category" and name == bcm.head)
        )
        if not value and not optional:
            yield field, f"The {title_of(field).lower()} should be set"
        elif value and value not in committed(bcm, field):
            yield field, f"The {title_of(field).lower()} {value} has not been committed"
    if mode == "device":
        yield from _address_violations(bcm, name, entity)


def _address_violations(bcm: Bcm, name: str, device: Device) -> Iterator[tuple[str, str]]:
    for other, each in visible(bcm, "device").items():
        for field in ("ip", "mac"):
            value = getattr(device, field)
            if other != name and value == getattr(each, field) and value.strip("0.:"):
                yield field, f"The {field.upper()} {value} is already used by {other}"
    network = bcm.networks.get(device.network)
    try:
        inside = not network or IPv4Address(device.ip) in IPv4Network(
            (network.baseaddress, network.netmaskbits), strict=False
        )
    except ValueError:
        inside = False
    if not inside:
        yield "ip", f"The IP {device.ip} is not in the range of {device.network}"
