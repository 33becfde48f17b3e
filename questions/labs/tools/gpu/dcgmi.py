"""dcgmi: discovery, health watches and diagnostics, for the default group of all GPUs."""

import textwrap

from courseiva.phrases import phrase
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args, command, only_subcommands
from questions.labs.state.gpus import Gpu
from questions.labs.tools.gpu.driver import bus_of, has_gpus, uuid_at
from questions.labs.tools.gpu.queries import facts

EDGE = f"+{'-' * 27}+{'-' * 48}+"
LEVELS = {
    "1": 1,
    "short": 1,
    "quick": 1,
    "2": 2,
    "medium": 2,
    "3": 3,
    "long": 3,
    "4": 4,
    "xlong": 4,
}
# Each test, the first level that runs it, and the faults that fail it.
TESTS = (
    ("software", 1, ("lost", "fabric", "memory")),  # it looks at remapped rows
    ("memory", 2, ()),
    ("pcie", 2, ("pcie", "nvlink")),
    ("diagnostic", 3, ()),
    ("memory_bandwidth", 3, ()),
    ("targeted_stress", 3, ("thermal",)),
    ("targeted_power", 3, ("thermal",)),
    ("memtest", 4, ()),
    ("pulse_test", 4, ()),
)
REMAP_PENDING = "GPU {} had memory errors and row remappings are pending"
REMAP_FAILED = "GPU {} had uncorrectable memory errors and row remapping failed"
FAULTS = {
    "lost": ("Driver", "Failure", "GPU {} has fallen off the bus"),
    "memory": ("Memory system", "Failure", "Detected a volatile double-bit ECC error in GPU {}"),
    "nvlink": ("NVLINK system", "Failure", "GPU {}'s NvLink link 0 is currently down"),
    "pcie": ("PCIe system", "Warning", "Detected more than 8 PCIe replays per minute for GPU {}"),
    "thermal": (
        "Thermal system",
        "Warning",
        "Detected clocks event due to thermal violation in GPU {}",
    ),
    "fabric": ("", "", "Cannot initialize CUDA on GPU {}: system not yet initialized"),
}
GROUP = "\n  -g, --group=ID  0, the group of all GPUs"

command("dcgmi", "COMMAND\nCheck GPUs with the Data Center GPU Manager.", installed=has_gpus)(
    only_subcommands
)


def _gpus(call: Call, args: Args) -> dict[int, Gpu]:
    args.exactly(0)
    if args.get("group", "0") != "0":
        raise NotSimulated(f"{args.name} --group {args.get('group')}")
    if not call.host.runs("nvidia-dcgm"):
        raise Failure(
            "Error: unable to establish a connection to the specified host: localhost\n"
            "Error: Unable to connect to host engine. Host engine connection invalid/disconnected.",
            255,
        )
    ids = args.get("entity-id")
    gpus = call.host.gpus if call.host.working_gpus else []
    return {index: gpu for index, gpu in enumerate(gpus) if not ids or str(index) in ids.split(",")}


def _row(call: Call, name: str, value: str) -> None:
    for at, line in enumerate(textwrap.wrap(value, 46) or [""]):
        call.print(f"| {'' if at else name:25} | {line:46} |")


@command("dcgmi discovery", "-l\nList the GPUs.\n  -l, --list  list them")
def discovery(call: Call, args: Args) -> None:
    gpus = {index: gpu for index, gpu in _gpus(call, args).items() if gpu.fault != "lost"}
    edge = f"+--------+{'-' * 70}+"
    call.print(
        f"{len(gpus)} GPU{'s' * (len(gpus) != 1)} found.",
        edge,
        f"| GPU ID | {'Device Information':68} |",
        edge,
    )
    for index, gpu in gpus.items():
        lines = (
            f"Name: {gpu.spec.name}",
            f"PCI Bus ID: {bus_of(index)}",
            f"Device UUID: {uuid_at(call, index)}",
        )
        call.print(
            *(f"| {'' if at else index:<6} | {line:68} |" for at, line in enumerate(lines)), edge
        )


@command("dcgmi group", "-l\nList the groups of GPUs.\n  -l, --list  list them")
def group(call: Call, args: Args) -> None:
    gpus = _gpus(call, args)
    call.print(EDGE)
    _row(call, "Group ID", "0")
    _row(call, "Group Name", "DCGM_ALL_SUPPORTED_GPUS")
    _row(call, "Entities", ", ".join(f"GPU {index}" for index in gpus))
    call.print(EDGE)


@command(
    "dcgmi health",
    f"""[OPTION]...
Watch the GPUs' health.
  -s, --set=FLAGS  turn watches on: a for all
  -c, --check      report what the watches found
  -f, --fetch      show whether they are on{GROUP}""",
)
def health(call: Call, args: Args) -> None:
    gpus = _gpus(call, args)
    if "set" in args:
        if args.get("set") != "a":
            raise NotSimulated(f"dcgmi health --set {args.get('set')}")
        call.host.watches = True
        return call.print("Health monitor systems set successfully.")
    if "check" not in args:
        call.print("Health monitor systems report", EDGE)
        for system in ("PCIe", "NVLINK", "Memory", "InfoROM", "Thermal", "Power"):
            _row(call, system, "On" if call.host.watches else "Off")
        return call.print(EDGE)
    if not call.host.watches:
        raise Failure("Error: Health watches not enabled. Please enable watches.", 255)
    found = {index: FAULTS[gpu.fault] for index, gpu in gpus.items() if gpu.fault}
    call.print(EDGE, f"| {'Health Monitor Report':74} |", EDGE.replace("-", "="))
    _row(call, "Overall Health", min((level for _, level, _ in found.values()), default="Healthy"))
    for index, (system, level, text) in found.items():
        _row(call, f"GPU {index}", level)
        _row(call, f"-> {system}", text.format(index))
    return call.print(EDGE)


@command(
    "dcgmi diag",
    f"""-r LEVEL
Test the GPUs.
  -r, --run=LEVEL                   1 (quick) to 4 (longest)
  -i, --gpuList, --entity-id=LIST   only these GPUs{GROUP}""",
)
def diag(call: Call, args: Args) -> int:
    gpus = _gpus(call, args)
    if args.get("run") not in LEVELS or not gpus or any(gpu.mig for gpu in gpus.values()):
        raise NotSimulated(
            phrase(
                "This lab does not simulate “%(what)s” on these GPUs.",
                what=f"dcgmi diag -r {args.get('run')}",
            )
        )
    fabric = "" if call.host.runs("nvidia-fabricmanager") else "fabric"
    call.print("Successfully ran diagnostic for group.", EDGE)
    _row(call, "Diagnostic", "Result")
    call.print(EDGE.replace("-", "="))
    _row(call, "Driver Version Detected", call.host.driver)
    status, blocked = 0, False
    for name, _, faults in (test for test in TESTS if test[1] <= LEVELS[args.get("run")]):
        failed = {
            i: each for i, gpu in gpus.items() for each in (gpu.fault, fabric) if each in faults
        }
        _row(call, name, "Skip" if blocked else "Fail" if failed else "Pass")
        for index, fault in {} if blocked else failed.items():
            message = FAULTS[fault][2]
            if fault == "memory":
                is_pending = facts(call, index, gpus[index])["remapped_rows.pending"] == "Yes"
                message = REMAP_PENDING if is_pending else REMAP_FAILED
            _row(call, f"Warning: GPU{index}", message.format(index))
            status = 226
        blocked = blocked or (name == "software" and bool(failed))
    call.print(EDGE)
    return status


@command(
    "dcgmi dmon",
    """-e FIELDS
    Print one sample of each field.
      -e, --field-id=LIST    150 (temperature), 155 (power), 203 (use), 252 (memory used)
      -i, --entity-id=LIST   only these GPUs
      -c, --count=COUNT      accepted, with no effect""",
)
def dmon(call: Call, args: Args) -> None:
    known = {
        "150": ("TMPTR", "temperature.gpu"),
        "155": ("POWER", "power.draw"),
        "203": ("GPUTL", "utilization.gpu"),
        "252": ("FBUSD", "memory.used"),
    }
    ids = args.get("field-id").split(",")
    if not set(ids) <= set(known):
        raise NotSimulated(f"dcgmi dmon -e {args.get('field-id')}")
    gpus = _gpus(call, args)
    call.print("#Entity   " + "".join(f"{known[each][0]:10}" for each in ids))
    for index, gpu in gpus.items():
        fact = facts(call, index, gpu)
        call.print(f"GPU {index:<6}" + "".join(f"{fact[known[each][1]]:10}" for each in ids))
