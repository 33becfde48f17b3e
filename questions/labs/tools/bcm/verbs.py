"""The commands that work on objects in every mode of cmsh."""

from collections.abc import Callable, Sequence
from ipaddress import IPv4Address

from courseiva.phrases import phrase
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args, Command
from questions.labs.patterns import expand
from questions.labs.state.bcm import NO_MAC, Device, SoftwareImage
from questions.labs.tools.bcm import objects
from questions.labs.tools.bcm.objects import MODES
from questions.labs.tools.bcm.provisioning import bcm_of
from questions.labs.tools.layout import columns

Verb = Callable[[Call, Args], None]
VERBS: dict[str, Command] = {}
DEVICE_ONLY: set[str] = set()
TARGETS = (
    "\n  -n, --nodes=LIST  these nodes, as in node001..node004\n"
    "  -c, --category=NAME  the nodes of this category"
)


def verb(
    names: str, help: str, *, device: bool = False, raw: bool = False
) -> Callable[[Verb], Verb]:
    def register(function: Verb) -> Verb:
        for name in names.split(", "):
            VERBS[name] = Command(name, f"Usage: {name} {help}", function, raw=raw)
            DEVICE_ONLY.update([name] * device)
        return function

    return register


def table(call: Call, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    rules = [
        "-" * max(12, *(len(cell) for cell in column)) for column in zip(heads, *rows, strict=True)
    ]
    call.print(*columns([heads, rules, *rows], 1))


def names_in(text: str) -> list[str]:
    """Return the names in "a,node001..node004" or "node[001-004]"."""
    found = []
    for part in expand(text):
        first, dots, last = part.partition("..")
        stem = first.rstrip("0123456789")
        found += (
            expand(f"{stem}[{first[len(stem) :]}-{last.removeprefix(stem)}]") if dots else [part]
        )
    return found


def targets(
    call: Call, args: Args, words: Sequence[str] = (), *, or_all: bool = False
) -> list[str]:
    bcm = bcm_of(call)
    mode, known = bcm.session.mode, objects.visible(bcm, bcm.session.mode)
    if "category" in args:
        objects.require(bcm, "category", args.get("category"))
        return [
            name
            for name, each in known.items()
            if getattr(each, "category", "") == args.get("category")
        ]
    names = names_in(",".join([*args.all("nodes"), *words])) or [bcm.session.name]
    if or_all and names == [""]:
        return list(known)
    return [name for name in dict.fromkeys(names) if objects.require(bcm, mode, name)]


def subject(call: Call, args: Args) -> tuple[str, str, list[str]]:
    """Return the mode, the object that is named or else in use, and the remaining words."""
    bcm = bcm_of(call)
    mode, words = bcm.session.mode, list(args.words)
    name = (
        words.pop(0)
        if words and (not bcm.session.name or words[0] in objects.visible(bcm, mode))
        else bcm.session.name
    )
    objects.require(bcm, mode, name)
    return mode, name, words


@verb("list, ls", f"\nList the objects.\n  -f, --format=FIELDS  as in hostname,ip{TARGETS}")
def list_(call: Call, args: Args) -> None:
    bcm = bcm_of(call)
    mode = MODES[bcm.session.mode]
    fields = [
        each.partition(":")[0].strip()
        for each in args.get("format", ",".join(mode.columns)).lower().split(",")
    ]
    narrowed = args.words or "nodes" in args or "category" in args
    names = targets(call, args, args.words) if narrowed else objects.visible(bcm, bcm.session.mode)
    rows = [objects.shown(call, bcm.session.mode, name) for name in names]
    if unknown := [field for field in fields if rows and field not in rows[0]]:
        raise NotSimulated(
            phrase("This lab does not simulate the parameter “%(name)s”.", name=unknown[0])
        )
    heads = [
        (field if "format" in args else objects.title_of(field)) + " (key)" * (field == mode.key)
        for field in fields
    ]
    table(call, heads, [[row[field] for field in fields] for row in rows])


@verb("use", "NAME\nMake an object the current one.")
def use(call: Call, args: Args) -> None:
    session, [name] = bcm_of(call).session, args.exactly(1)
    objects.require(bcm_of(call), session.mode, name)
    session.name = name


@verb("show", "[NAME]\nShow an object's parameters.")
def show(call: Call, args: Args) -> None:
    mode, name, _ = subject(call, args)
    values = objects.shown(call, mode, name)
    table(
        call,
        ["Parameter", "Value"],
        sorted([objects.title_of(key), value] for key, value in values.items() if key != "status"),
    )


@verb("get", "[NAME] PARAMETER\nPrint a parameter.")
def get(call: Call, args: Args) -> None:
    mode, name, words = subject(call, args)
    values, parameter = objects.shown(call, mode, name), " ".join(words).lower()
    if parameter not in values:
        raise NotSimulated(
            phrase("This lab does not simulate the parameter “%(name)s”.", name=parameter)
        )
    call.print(values[parameter])


@verb(
    "set, clear, append, removefrom",
    "[NAME] PARAMETER [VALUE]...\nChange a parameter, until you commit.",
    raw=True,
)
def set_(call: Call, args: Args) -> None:
    bcm, (mode, name, words) = bcm_of(call), subject(call, args)
    parameter, *words = words or [""]
    parameter, entity = parameter.lower(), objects.require(bcm, mode, name).model_copy()
    old = objects.shown(call, mode, name).get(parameter, "").split()
    if args.name == "clear":
        words = {"mac": [NO_MAC], "ip": ["0.0.0.0"], "locked": ["no"]}.get(parameter, [])
    elif args.name != "set":
        added = " ".join(words).split()
        words = [each for each in old if each not in added] + added * (args.name == "append")
    elif not words:
        raise NotSimulated(
            phrase(
                "This lab does not simulate “%(what)s” without a value.", what=f"set {parameter}"
            )
        )
    setattr(entity, parameter, objects.parsed(bcm, mode, parameter, words))
    objects.change(bcm, mode, name, entity)


def _put(call: Call, name: str, entity: object) -> None:
    bcm = bcm_of(call)
    known = objects.visible(bcm, bcm.session.mode)
    if name in known:
        raise Failure(f"{MODES[bcm.session.mode].title} {name} already exists")
    if len(known) >= 64 or not name.replace("-", "").replace("_", "").replace(".", "").isalnum():
        raise NotSimulated(phrase("This lab does not simulate adding “%(name)s”.", name=name))
    if isinstance(entity, SoftwareImage):
        entity.path = f"/cm/images/{name}"
    objects.change(
        bcm, bcm.session.mode, name, MODES[bcm.session.mode].model.model_validate(entity)
    )
    bcm.session.name = name


@verb("add", "[physicalnode] NAME [IP]\nAdd an object, until you commit.")
def add(call: Call, args: Args) -> None:
    bcm = bcm_of(call)
    if bcm.session.mode != "device":
        return _put(call, args.exactly(1)[0], MODES[bcm.session.mode].model())
    if len(args.words) not in (2, 3, 4) or args.words[0].lower() != "physicalnode":
        raise NotSimulated(" ".join(["add", *args.words]))
    ip = objects.parsed(bcm, "device", "ip", args.words[2:3] or ["0.0.0.0"])
    return _put(call, args.words[1], Device(mac=NO_MAC, ip=ip))


@verb(
    "clone",
    "[NAME] NEW\nCopy an object, until you commit. A node gets no MAC, and an IP that "
    "follows its number.",
)
def clone(call: Call, args: Args) -> None:
    bcm = bcm_of(call)
    source, name = args.exactly(2) if len(args.words) != 1 else (bcm.session.name, args.words[0])
    entity = objects.require(bcm, bcm.session.mode, source).model_copy(deep=True)
    if isinstance(entity, Device):
        old, new = (
            int(each[len(each.rstrip("0123456789")) :][-6:] or 0) for each in (source, name)
        )
        entity.mac = NO_MAC
        try:
            entity.ip = str(IPv4Address(entity.ip) + (new - old))
        except ValueError:
            entity.ip = "0.0.0.0"
    elif isinstance(entity, SoftwareImage):
        store = call.world.hosts[bcm.head].files
        inside = {
            path.removeprefix(entity.path): text
            for path, text in store.items()
            if path.startswith(f"{entity.path}/")
        }
        store.update({f"/cm/images/{name}{path}": text for path, text in inside.items()})
    _put(call, name, entity)


@verb("remove", "[NAME]\nRemove an object, until you commit.")
def remove(call: Call, args: Args) -> None:
    session = bcm_of(call).session
    for name in targets(call, args, args.words):
        objects.change(bcm_of(call), session.mode, name, None)
        session.name = "" if session.name == name else session.name


@verb("listnodes", "[NAME]\nList the nodes of a category.")
def listnodes(call: Call, args: Args) -> None:
    mode, name, _ = subject(call, args)
    if mode != "category":
        raise NotSimulated.within("listnodes", mode)
    fields = MODES["device"].columns
    rows = [objects.shown(call, "device", each) for each in objects.visible(bcm_of(call), "device")]
    table(
        call,
        [objects.title_of(field) for field in fields],
        [[row[field] for field in fields] for row in rows if row["category"] == name],
    )


@verb("usedby", "[NAME]\nList the objects that refer to this one.")
def usedby(call: Call, args: Args) -> None:
    mode, name, _ = subject(call, args)
    call.print(f"{MODES[mode].title} used by the following:")
    table(call, ["Type", "Name", "Parameter"], objects.users(bcm_of(call), mode, name))
