"""What nvidia-smi reports."""

from courseiva.phrases import phrase
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.state.gpus import Gpu
from questions.labs.state.world import when
from questions.labs.tools.gpu.driver import bus_of, uuid_at
from questions.labs.tools.layout import uuid_of

Gpus = dict[int, Gpu]
CUDA = {"525": "12.0", "535": "12.2", "550": "12.4", "560": "12.6", "570": "12.8", "580": "13.0"}
UNITS = {"memory": "MiB", "utilization": "%", "power": "W"}
ALIASES = {"gpu_name": "name", "gpu_uuid": "uuid", "gpu_bus_id": "pci.bus_id"}
EDGE = f"+{'-' * 89}+"
THIRDS = f"+{'-' * 41}+{'-' * 24}+{'-' * 22}+"


def facts(call: Call, index: int, gpu: Gpu) -> dict[str, str]:
    """Return the GPU's values under the names that --query-gpu uses."""

    def mode(on: bool) -> str:
        return "Enabled" if on else "Disabled"

    used, limit = sum(each.memory for each in gpu.processes), gpu.power_limit or gpu.spec.watts
    pending = gpu.mig if gpu.mig_pending is None else gpu.mig_pending
    return {
        "index": str(index),
        "count": str(len(call.host.gpus)),
        "name": gpu.spec.name,
        "uuid": uuid_at(call, index),
        "pci.bus_id": bus_of(index),
        "driver_version": call.host.driver,
        "persistence_mode": mode(gpu.persistence),
        "compute_mode": "Default",
        "pstate": "P0",
        "memory.total": str(gpu.spec.memory),
        "memory.used": str(used),
        "memory.free": str(max(gpu.spec.memory - used, 0)),
        "utilization.gpu": "[N/A]" if gpu.mig else "98" if gpu.processes else "0",
        "temperature.gpu": str(max(gpu.temperature, 91 * (gpu.fault == "thermal"))),
        "power.draw": f"{limit * (0.9 if gpu.processes else 0.15):.2f}",
        "power.limit": f"{limit:.2f}",
        "power.max_limit": f"{gpu.spec.watts:.2f}",
        "mig.mode.current": mode(gpu.mig) if gpu.spec.profiles else "[N/A]",
        "mig.mode.pending": mode(pending) if gpu.spec.profiles else "[N/A]",
        "ecc.mode.current": "Enabled",
        "ecc.errors.uncorrected.volatile.total": str(gpu.ecc_errors or int(gpu.fault == "memory")),
        "remapped_rows.correctable": "0",
        "remapped_rows.uncorrectable": str(int(gpu.fault == "memory")),
        "remapped_rows.pending": "Yes"
        if gpu.fault == "memory" and gpu.cured_by != "nothing"
        else "No",
        "remapped_rows.failure": "Yes"
        if gpu.fault == "memory" and gpu.cured_by == "nothing"
        else "No",
    }


def csv(call: Call, rows: list[dict[str, str]], fields: str, form: str) -> None:
    if "csv" not in form.split(","):
        raise Failure("\"--format=\" switch is missing. Please run 'nvidia-smi -h' for help.", 2)
    names = [ALIASES.get(name.strip(), name.strip()) for name in fields.split(",")]
    units = {
        name: UNITS.get(name.partition(".")[0], "MiB" * (name == "used_memory")) for name in names
    }
    if unknown := [name for name in names if rows and name not in rows[0]]:
        raise NotSimulated(
            phrase("This lab does not simulate the field “%(name)s”.", name=unknown[0])
        )
    if "noheader" not in form:
        call.print(", ".join(f"{name} [{units[name]}]" if units[name] else name for name in names))
    for row in rows:
        bare = [name for name in names if "nounits" in form or row[name] == "[N/A]"]
        call.print(
            ", ".join(
                row[name] if name in bare else f"{row[name]} {units[name]}".strip()
                for name in names
            )
        )


def listing(call: Call, gpus: Gpus) -> None:
    for index, gpu in gpus.items():
        call.print(f"GPU {index}: {gpu.spec.name} (UUID: {uuid_at(call, index)})")
        for device, each in enumerate(each for each in gpu.instances if each.compute):
            uuid = uuid_of(call.login.host, index, each.start, each.profile)
            call.print(f"  MIG {each.profile:11} Device {device:2}: (UUID: MIG-{uuid})")


def _boxed(*lines: str) -> list[str]:
    return [f"| {line:87} |" for line in lines]


def summary(call: Call, gpus: Gpus) -> None:
    driver = call.host.driver
    cuda = CUDA.get(driver.partition(".")[0], "12.4")
    call.print(
        when(call.world.clock).ctime(),
        EDGE,
        *_boxed(f"NVIDIA-SMI {driver:22} Driver Version: {driver:14} CUDA Version: {cuda}"),
        f"|{THIRDS[1:]}",
        "| GPU  Name                 Persistence-M | Bus-Id          Disp.A | Volatile "
        "Uncorr. ECC |",
        "| Fan  Temp   Perf          Pwr:Usage/Cap |           Memory-Usage | GPU-Util  "
        "Compute M. |",
        f"|{'':41}|{'':24}|{'MIG M.':>21} |",
        f"|{THIRDS[1:-1].replace('-', '=')}|",
    )
    for index, gpu in gpus.items():
        fact = facts(call, index, gpu)
        power = f"{float(fact['power.draw']):.0f}W / {float(fact['power.limit']):4.0f}W"
        memory = f"{fact['memory.used']}MiB / {fact['memory.total']:>6}MiB"
        busy = "N/A" if gpu.mig else f"{fact['utilization.gpu']}%"
        mig = fact["mig.mode.pending"].strip("[]") + "*" * (gpu.mig_pending is not None)
        errors = fact["ecc.errors.uncorrected.volatile.total"]
        call.print(
            f"| {index:3}  {gpu.spec.name:30} {'On ' if gpu.persistence else 'Off'} |   "
            f"{bus_of(index)} Off | {errors:>20} |",
            f"| N/A  {fact['temperature.gpu']:>3}C    P0 {power:>24} | {memory:>22} | "
            f"{busy:>7}      Default |",
            f"|{'':41}|{'':24}|{mig:>21} |",
            THIRDS,
        )
    if any(gpu.mig for gpu in gpus.values()):
        _mig_devices(call, gpus)
    rows = [
        f"{index:4} {'N/A' if each.instance is None else each.instance:>5} "
        f"{'N/A' if each.instance is None else 0:>4}"
        f" {each.pid:9}      C   {each.name[-40:]:42} {each.memory:6}MiB"
        for index, gpu in gpus.items()
        for each in gpu.processes
    ]
    head = f" GPU    GI   CI       PID   Type   {'Process name':41} GPU Memory"
    call.print("", EDGE, *_boxed("Processes:", head), f"|{'=' * 89}|")
    call.print(*_boxed(*rows or [" No running processes found"]), EDGE)


def _mig_devices(call: Call, gpus: Gpus) -> None:
    rows = []
    for index, gpu in gpus.items():
        for device, each in enumerate(each for each in gpu.instances if each.compute):
            profile, id_ = gpu.profile_of(each), gpu.id_of(each)
            used = sum(process.memory for process in gpu.processes if process.instance == id_)
            memory = f"{used}MiB / {profile.memory * 1024:.0f}MiB"
            rows.append(f"{index:2} {id_:4}   0 {device:3}  | {memory:>30} | {profile.sms:3}")
    head = f"GPU  GI  CI  MIG | {'Memory-Usage':>30} |  SM"
    call.print("", EDGE, *_boxed("MIG devices:", head), f"|{'=' * 89}|")
    call.print(*_boxed(*rows or [" No MIG devices found"]), EDGE)


def details(call: Call, gpus: Gpus, display: str) -> None:
    def line(depth: int, name: str, value: str) -> str:
        return f"{'    ' * depth + name:42}: {value}"

    call.print("", "==============NVSMI LOG==============", "")
    call.print(
        line(0, "Driver Version", call.host.driver),
        "",
        line(0, "Attached GPUs", str(len(call.host.gpus))),
    )
    for index, gpu in gpus.items():
        fact = facts(call, index, gpu)
        registers = gpu.model == "H100" and "nvidia-fabricmanager" in call.host.services
        fabric = (
            ("Completed", "Success")
            if call.host.runs("nvidia-fabricmanager")
            else ("In Progress", "N/A")
        )
        sections = {
            "MIG": (
                "MIG Mode",
                {"Current": fact["mig.mode.current"], "Pending": fact["mig.mode.pending"]},
            ),
            "FABRIC": (
                "Fabric",
                dict(
                    zip(("State", "Status"), fabric if registers else ("N/A", "N/A"), strict=True)
                ),
            ),
            "MEMORY": (
                "FB Memory Usage",
                {
                    name: f"{fact[f'memory.{name.lower()}']} MiB"
                    for name in ("Total", "Used", "Free")
                },
            ),
            "UTILIZATION": ("Utilization", {"Gpu": f"{fact['utilization.gpu']} %"}),
            "ECC": (
                "ECC Errors",
                {"Volatile DRAM Uncorrectable": fact["ecc.errors.uncorrected.volatile.total"]},
            ),
            "ROW_REMAPPER": (
                "Remapped Rows",
                {
                    "Pending": fact["remapped_rows.pending"],
                    "Remapping Failure Occurred": fact["remapped_rows.failure"],
                },
            ),
            "TEMPERATURE": ("Temperature", {"GPU Current Temp": f"{fact['temperature.gpu']} C"}),
            "PERFORMANCE": (
                "Clocks Event Reasons",
                {"HW Thermal Slowdown": "Active" if gpu.fault == "thermal" else "Not Active"},
            ),
            "POWER": (
                "GPU Power Readings",
                {
                    "Power Draw": f"{fact['power.draw']} W",
                    "Current Power Limit": f"{fact['power.limit']} W",
                    "Max Power Limit": f"{fact['power.max_limit']} W",
                },
            ),
        }
        call.print(f"GPU {bus_of(index)}")
        if not display:
            call.print(line(1, "Product Name", fact["name"]), line(1, "GPU UUID", fact["uuid"]))
            call.print(line(1, "Persistence Mode", fact["persistence_mode"]))
        for name in display.upper().split(",") if display else sections:
            if name not in sections:
                raise NotSimulated(f"nvidia-smi -d {name}")
            title, values = sections[name]
            call.print(f"    {title}", *(line(2, *each) for each in values.items()))
        call.print("")
