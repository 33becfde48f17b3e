"""A cluster as Base Command Manager describes it. Field names are cmsh's parameters."""

from typing import Annotated, Any

from pydantic import Field

from courseiva.translation import gettext
from questions.labs.state.hosts import Host
from questions.labs.state.parts import ByRange, Names, Need, Part

NO_MAC = "00:00:00:00:00:00"


class Entity(Part):
    notes: str = ""
    revision: str = ""


class Device(Entity):
    mac: str = ""  # its host's, if left out
    ip: str = ""  # likewise
    network: str = "internalnet"
    category: str = "default"
    softwareimage: str = ""  # the category's, if empty
    installmode: str = ""
    nextinstallmode: str = ""
    powercontrol: str = "ipmi0"
    roles: Names = []


class Category(Entity):
    softwareimage: str = "default-image"
    installmode: str = "AUTO"
    newnodeinstallmode: str = "FULL"
    kernelparameters: str = ""
    roles: Names = []  # with slurmclient, its nodes join Slurm


class SoftwareImage(Entity):
    path: str = ""
    kernelversion: str = "5.15.0-113-generic"
    kernelparameters: str = ""
    kernelmodules: Names = []
    locked: bool = False
    # What a node is given. cmsh does not show these.
    packages: dict[str, str] = {}
    needs: list[Need] = []  # the installer fails without these; paths may start with `image`

    def files_on(self, head: Host) -> dict[str, str]:
        """Return the image's files, by the paths that they have on a node."""
        return {
            path.removeprefix(self.path): text
            for path, text in head.files.items()
            if path.startswith(f"{self.path}/") and path != f"{self.path}/"
        }


class Network(Entity):
    baseaddress: str = "10.141.0.0"
    netmaskbits: int = Field(default=16, ge=0, le=32)
    domainname: str = "eth.cluster"
    gateway: str = "0.0.0.0"
    mtu: int = 1500
    nodebooting: bool = True


class Machine(Part):
    """What has happened to a device, as opposed to how it is configured."""

    status: str = "UP"  # or DOWN, CLOSED, INSTALLER_FAILED
    message: str = ""
    powered: bool = True
    closed: bool = False
    image: str = ""  # the one that it was last given
    category: str = ""  # that it last booted in
    files: list[str] = []  # the paths that came from that image


class Session(Part):
    """Where the learner is in cmsh, and what they have not committed."""

    mode: str = ""
    name: str = ""
    submode: str = ""
    # By mode and then by name: the changed object, or None for one that is to be removed.
    changes: dict[str, dict[str, dict[str, Any] | None]] = {}
    warned: bool = False


class Bcm(Part):
    head: str = ""  # the first host
    devices: Annotated[dict[str, Device], ByRange] = {}  # every host that is up, if empty
    categories: dict[str, Category] = {}
    images: dict[str, SoftwareImage] = {}
    networks: dict[str, Network] = {"internalnet": Network()}
    machines: Annotated[dict[str, Machine], ByRange] = {}
    events: list[str] = []
    session: Session = Session()

    def image_of(self, device: Device) -> str:
        category = self.categories.get(device.category)
        return device.softwareimage or (category.softwareimage if category else "")

    def begin(self, hosts: dict[str, Host]) -> None:
        self.head = self.head or next(iter(hosts))
        self.categories = {"default": Category(), **self.categories}
        self.images = {"default-image": SoftwareImage(), **self.images}
        self.devices = {
            self.head: Device(category=""),
            **(
                self.devices
                or {name: Device() for name, host in hosts.items() if host.up and name != self.head}
            ),
        }
        for name, image in self.images.items():
            image.path = image.path or f"/cm/images/{name}"
        for name, device in self.devices.items():
            if name not in hosts:
                message = gettext("The device “%(name)s” is not one of the hosts.")
                raise ValueError(message % {"name": name})
            if name != self.head and (
                device.category not in self.categories or self.image_of(device) not in self.images
            ):
                message = gettext("The category or image of the device “%(name)s” does not exist.")
                raise ValueError(message % {"name": name})
            host = hosts[name]
            host.provide("cmd", "BCM daemon")
            device.mac, device.ip = device.mac or host.mac, device.ip or host.ip
            machine = self.machines.setdefault(
                name, Machine(powered=host.up or device.mac != host.mac)
            )
            if host.up:
                machine.image, machine.category = (
                    machine.image or self.image_of(device),
                    machine.category or device.category,
                )
            if given := self.images.get(machine.image):
                machine.files = list(given.files_on(hosts[self.head]))
        hosts[self.head].provide("dhcpd", "DHCP server")
