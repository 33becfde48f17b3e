"""nvidia-smi mig: GPU instances, each with at most its one default compute instance."""

from collections.abc import Iterator

from courseiva.phrases import phrase
from questions.labs.calls import Call, Failure, NotSimulated, is_number
from questions.labs.commands import COMMANDS, Args, command, show_help
from questions.labs.state.gpus import Gpu, Instance
from questions.labs.tools.gpu.driver import selected
from questions.labs.tools.gpu.queries import Gpus

COMPUTE_PROFILES = {1: 0, 2: 1, 3: 2, 4: 3, 7: 4}  # by slices
IN_USE = "In use by another client"


@command(
    "nvidia-smi mig",
    """[OPTION]...
    Manage MIG instances.
      -i, --id=LIST                                     only these GPUs
      -gi, --gpu-instance-id=LIST                       only these GPU instances
      -ci, --compute-instance-id=LIST                   only these compute instances
      -lgip, --list-gpu-instance-profiles               list the profiles
      -lgipp, --list-gpu-instance-possible-placements   list where each profile fits
      -lgi, --list-gpu-instances                        list the GPU instances
      -lci, --list-compute-instances                    list the compute instances
      -cgi, --create-gpu-instance=PROFILES              create GPU instances, by name or id
      -C, --default-compute-instance                    with -cgi, create compute instances too
      -cci, --create-compute-instance                   create the default compute instance
      -dci, --destroy-compute-instance                  destroy compute instances
      -dgi, --destroy-gpu-instance                      destroy GPU instances""",
)
def mig(call: Call, args: Args) -> None:
    actions = [name for name in ACTIONS if name in args]
    if not actions:
        return show_help(call, COMMANDS[args.name])
    if args.words[actions == ["create-compute-instance"] :] or len(actions) > 1:
        raise NotSimulated(" ".join([args.name, *(f"--{name}" for name in actions), *args.words]))
    gpus = {index: gpu for index, gpu in selected(call, args.get("id")).items() if gpu.mig}
    if not gpus:
        raise Failure("No MIG-enabled devices found.", 6)
    verb, _, what = actions[0].replace("gpu", "GPU").partition("-")
    if verb != "list" and not call.is_root:
        raise Failure(f"Failed to {verb} {what.replace('-', ' ')}s: Insufficient Permissions", 4)
    return ACTIONS[actions[0]](call, gpus, args)


def _table(call: Call, title: str, heads: list[str], rows: list[str]) -> None:
    width = max(map(len, heads + rows))
    edge = f"+{'-' * (width + 2)}+"
    call.print(edge, *(f"| {line:{width}} |" for line in [title, *heads]), f"|{'=' * (width + 2)}|")
    for row in rows:
        call.print(f"| {row:{width}} |", edge)


def _instances(
    gpus: Gpus, args: Args, *, compute: bool = False
) -> Iterator[tuple[int, Gpu, Instance]]:
    ids, inner = args.get("gpu-instance-id"), args.get("compute-instance-id", "0").split(",")
    found = [
        (index, gpu, each)
        for index, gpu in gpus.items()
        for each in gpu.instances
        if (not ids or str(gpu.id_of(each)) in ids.split(","))
        and (not compute or (each.compute and "0" in inner))
    ]
    if not found:
        raise Failure(f"No {'compute' if compute else 'GPU'} instances found: Not Found", 6)
    return iter(found)


def _list_profiles(call: Call, gpus: Gpus, args: Args) -> None:
    rows = [
        f"{index:3}  MIG {each.name:13} {each.id:2}     "
        f"{len(gpu.places(each))}/{len(each.starts)}        {each.memory:<10.2f} No     "
        f"{each.sms:<3}"
        for index, gpu in gpus.items()
        for each in gpu.spec.profiles
    ]
    heads = [
        "GPU   Name             ID    Instances   Memory     P2P    SM",
        f"{'':29}Free/Total   GiB",
    ]
    _table(call, "GPU instance profiles:", heads, rows)


def _list_placements(call: Call, gpus: Gpus, args: Args) -> None:
    for index, gpu in gpus.items():
        for each in gpu.spec.profiles:
            starts, plural = (
                ",".join(map(str, sorted(each.starts))),
                "s" if len(each.starts) > 1 else " ",
            )
            call.print(
                f"GPU {index:2} Profile ID {each.id:2} Placement{plural}: {{{starts}}}:{each.size}"
            )


def _list(call: Call, gpus: Gpus, args: Args) -> None:
    rows = [
        f"{index:3}  MIG {each.profile:14} {gpu.profile_of(each).id:2} {gpu.id_of(each):8}  "
        f"        {each.start}:{gpu.profile_of(each).size}"
        for index, gpu, each in _instances(gpus, args)
    ]
    heads = [
        "GPU   Name             Profile  Instance   Placement",
        f"{'':25}ID       ID       Start:Size",
    ]
    _table(call, "GPU instances:", heads, rows)


def _list_compute(call: Call, gpus: Gpus, args: Args) -> None:
    rows = []
    for index, gpu, each in _instances(gpus, args, compute=True):
        slices = gpu.profile_of(each).slices
        rows.append(
            f"{index:3} {gpu.id_of(each):6}       MIG {each.profile:15} "
            f"{COMPUTE_PROFILES[slices]}         0          0:{slices}"
        )
    heads = [
        "GPU     GPU       Name             Profile   Instance   Placement",
        f"{'      Instance':37}ID        ID       Start:Size",
    ]
    _table(call, "Compute instances:", heads, rows)


def _create(call: Call, gpus: Gpus, args: Args) -> None:
    for index, gpu in gpus.items():
        for given in args.get("create-gpu-instance").split(","):
            name, _, place = given.strip().partition(":")
            if "+me" in name or name == "20" or not is_number(place or "0"):
                raise NotSimulated(
                    phrase("This lab does not simulate the MIG profile “%(name)s”.", name=given)
                )
            profile = gpu.profile(name)
            places = [at for at in gpu.places(profile) if at == int(place or at)] if profile else []
            if not (profile and places):
                why = "Insufficient Resources" if profile else "Invalid Argument"
                raise Failure(
                    f"Unable to create a GPU instance on GPU {index:2} using profile "
                    f"{name}: {why}\nFailed to create GPU instances: {why}",
                    2,
                )
            gpu.instances.append(
                new := Instance(profile=profile.name, start=places[0], compute=False)
            )
            call.print(
                f"Successfully created GPU instance ID {gpu.id_of(new):2} on GPU {index:2} "
                f"using profile MIG {profile.name} (ID {profile.id:2})"
            )
            if "default-compute-instance" in args:
                _add_compute(call, index, gpu, new)


def _add_compute(call: Call, index: int, gpu: Gpu, instance: Instance) -> None:
    where = f"on GPU {index:2} GPU instance ID {gpu.id_of(instance):2}"
    if instance.compute:
        raise Failure(
            f"Unable to create a compute instance {where} using profile default: "
            "Insufficient Resources\nFailed to create compute instances: Insufficient Resources",
            2,
        )
    instance.compute = True
    id_ = COMPUTE_PROFILES[gpu.profile_of(instance).slices]
    call.print(
        f"Successfully created compute instance ID  0 {where} using profile MIG "
        f"{instance.profile} (ID {id_:2})"
    )


def _create_compute(call: Call, gpus: Gpus, args: Args) -> None:
    for index, gpu, each in _instances(gpus, args):
        whole = str(COMPUTE_PROFILES[gpu.profile_of(each).slices])
        if args.words not in ([], [whole], [each.profile]):
            raise NotSimulated(
                phrase(
                    "This lab does not simulate the compute instance profile “%(name)s”.",
                    name=args.words[0],
                )
            )
        _add_compute(call, index, gpu, each)


def _destroy_compute(call: Call, gpus: Gpus, args: Args) -> None:
    for index, gpu, each in _instances(gpus, args, compute=True):
        what = f"compute instance ID  0 from GPU {index:2} GPU instance ID {gpu.id_of(each):2}"
        if any(process.instance == gpu.id_of(each) for process in gpu.processes):
            raise Failure(
                f"Unable to destroy {what}: {IN_USE}\n"
                f"Failed to destroy compute instances: {IN_USE}",
                19,
            )
        each.compute = False
        call.print(f"Successfully destroyed {what}")


def _destroy(call: Call, gpus: Gpus, args: Args) -> None:
    for index, gpu, each in _instances(gpus, args):
        what = f"GPU instance ID {gpu.id_of(each):2} from GPU {index:2}"
        if each.compute:
            raise Failure(
                f"Unable to destroy {what}: {IN_USE}\nFailed to destroy GPU instances: {IN_USE}", 19
            )
        gpu.instances.remove(each)
        call.print(f"Successfully destroyed {what}")


ACTIONS = {
    "list-gpu-instance-profiles": _list_profiles,
    "list-gpu-instance-possible-placements": _list_placements,
    "list-gpu-instances": _list,
    "list-compute-instances": _list_compute,
    "create-gpu-instance": _create,
    "create-compute-instance": _create_compute,
    "destroy-compute-instance": _destroy_compute,
    "destroy-gpu-instance": _destroy,
}
