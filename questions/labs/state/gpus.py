"""GPUs and their MIG instances."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from courseiva.translation import gettext
from questions.labs.state.parts import Part, by_range, merged


@dataclass(frozen=True)
class Profile:
    id: int
    name: str
    slices: int  # of the 7 that compute
    size: int  # of the 8 that hold memory
    starts: dict[int, int]  # the instance's id at each place where it fits, in order of preference
    memory: float  # GiB
    sms: int


@dataclass(frozen=True)
class Model:
    name: str
    short: str  # its type in Slurm
    memory: int  # MiB
    watts: int
    profiles: tuple[Profile, ...] = ()


def _profiles(unit: int, memory: tuple[float, ...], sms: tuple[int, ...]) -> tuple[Profile, ...]:
    small = {6: 13, 4: 11, 5: 12, 0: 7, 1: 8, 2: 9, 3: 10}
    return (
        Profile(19, f"1g.{unit}gb", 1, 1, small, memory[0], sms[0]),
        Profile(15, f"1g.{unit * 2}gb", 1, 2, {6: 6, 4: 5, 0: 3, 2: 4}, memory[1], sms[1]),
        Profile(14, f"2g.{unit * 2}gb", 2, 2, {4: 5, 0: 3, 2: 4}, memory[1], sms[2]),
        Profile(9, f"3g.{unit * 4}gb", 3, 4, {4: 2, 0: 1}, memory[2], sms[3]),
        Profile(5, f"4g.{unit * 4}gb", 4, 4, {0: 1}, memory[2], sms[4]),
        Profile(0, f"7g.{unit * 8}gb", 7, 8, {0: 0}, memory[3], sms[5]),
    )


AMPERE, HOPPER = (14, 14, 28, 42, 56, 98), (16, 26, 32, 60, 64, 132)
MODELS = {
    "A100-40GB": Model(
        "NVIDIA A100-SXM4-40GB", "a100", 40960, 400, _profiles(5, (4.75, 9.62, 19.5, 39.25), AMPERE)
    ),
    "A100": Model(
        "NVIDIA A100-SXM4-80GB", "a100", 81920, 400, _profiles(10, (9.5, 19.5, 39.25, 79.0), AMPERE)
    ),
    "H100": Model(
        "NVIDIA H100 80GB HBM3",
        "h100",
        81559,
        700,
        _profiles(10, (9.75, 19.62, 39.5, 79.25), HOPPER),
    ),
    "L40S": Model("NVIDIA L40S", "l40s", 46068, 350),
    "T4": Model("Tesla T4", "t4", 15360, 70),
}


class Instance(Part):
    """A GPU instance. Written as its profile's name, it gets a place and a compute instance."""

    profile: str
    start: int = -1
    compute: bool = True  # whether it has its compute instance, without which nothing can use it

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"profile": given} if isinstance(given, str) else given


class Process(Part):
    pid: int
    name: str = "python"
    user: str = "root"
    memory: int = Field(default=1024, ge=0, le=10**6)  # MiB
    instance: int | None = None  # the id of the GPU instance that it uses


class Gpu(Part):
    model: str
    mig: bool = False
    mig_pending: bool | None = None  # the mode after the next reset, if it differs
    instances: list[Instance] = []
    processes: list[Process] = []
    persistence: bool = True
    power_limit: int = 0  # watts; 0 for the model's own
    temperature: int = 34
    ecc_errors: int = 0  # uncorrected, since the last reset
    # What is wrong, and the least that cures it.
    fault: Literal["", "lost", "memory", "nvlink", "pcie", "thermal"] = ""
    cured_by: Literal["reset", "reboot", "nothing"] = "nothing"

    @model_validator(mode="after")
    def _place_instances(self) -> Self:
        if self.model not in MODELS:
            message = gettext("The GPU model must be one of these: %(models)s.")
            raise ValueError(message % {"models": ", ".join(MODELS)})
        for each in self.instances:
            if not (profile := self.profile(each.profile)):
                message = gettext("The %(model)s has no MIG profile “%(profile)s”.")
                raise ValueError(message % {"model": self.model, "profile": each.profile})
            each.profile, self.mig = profile.name, True
            if each.start not in profile.starts:
                each.start = -1
                if not (places := self.places(profile)):
                    message = gettext("There is no room for the MIG instance %(profile)s.")
                    raise ValueError(message % {"profile": each.profile})
                each.start = places[0]
        return self

    @property
    def spec(self) -> Model:
        return MODELS[self.model]

    def profile(self, name: str) -> Profile | None:
        name = name.removeprefix("MIG ")
        return next(
            (each for each in self.spec.profiles if name in (each.name, str(each.id))), None
        )

    def profile_of(self, instance: Instance) -> Profile:
        return next(each for each in self.spec.profiles if each.name == instance.profile)

    def id_of(self, instance: Instance) -> int:
        return self.profile_of(instance).starts[instance.start]

    def places(self, profile: Profile) -> list[int]:
        """Return where another instance of the profile would fit."""
        placed = [
            (each.start, self.profile_of(each).size) for each in self.instances if each.start >= 0
        ]
        used = {start + at for start, size in placed for at in range(size)}
        return [
            start for start in profile.starts if used.isdisjoint(range(start, start + profile.size))
        ]


def _from_short_form(given: Any) -> Any:
    """Read "8 x H100", or {"model": "H100", "count": 8, "[6-7]": {"mig": true}}."""
    if isinstance(given, str):
        count, _, model = given.replace(" ", "").rpartition("x")
        given = {"model": model, "count": count or 1}
    if not isinstance(given, dict):
        return given
    special = by_range(
        {key: value for key, value in given.items() if str(key)[:1] in "[0123456789"}
    )
    common = {key: value for key, value in given.items() if str(key)[:1] not in "[0123456789"}
    indexes = [str(index) for index in range(min(int(str(common.pop("count", 8))), 17))]
    if extra := sorted(set(special) - set(indexes)):
        message = gettext("There is no GPU %(index)s.")
        raise ValueError(message % {"index": extra[0]})
    return [merged(common, special.get(index, {})) for index in indexes]


Gpus = Annotated[list[Gpu], BeforeValidator(_from_short_form), Field(max_length=16)]
