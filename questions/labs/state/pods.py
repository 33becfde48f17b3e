"""A pod's specification, with the field names of a Kubernetes manifest."""

import re
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, JsonValue, model_validator

from questions.labs.state.parts import Part

GPU = "nvidia.com/gpu"
QUANTITY = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,6})?)(m|[kMGT]|[KMGT]i)?")
UNITS = {"m": 0.001, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12} | {
    f"{unit}i": 1024.0**power for power, unit in enumerate("KMGT", 1)
}


def amount(text: str) -> int:
    """Return a quantity such as 500m or 4Gi in thousandths. Raise ValueError."""
    if not (match := QUANTITY.fullmatch(text)):
        raise ValueError(f"{text!r} is not a quantity")  # in English, since kubectl prints it too
    return round(float(match[1]) * UNITS.get(match[2], 1) * 1000)


def _quantity(text: str) -> str:
    amount(text)
    return text


Quantities = dict[str, Annotated[str, AfterValidator(_quantity)]]


class Resources(Part):
    limits: Quantities = {}
    requests: Quantities = {}


class Container(Part):
    name: str = ""
    image: str = ""
    command: list[str] = []
    args: list[str] = []
    env: list[dict[str, JsonValue]] = []
    resources: Resources = Resources()
    # Kept and shown, with no effect.
    envFrom: JsonValue = None
    imagePullPolicy: JsonValue = None
    livenessProbe: JsonValue = None
    ports: JsonValue = None
    readinessProbe: JsonValue = None
    securityContext: JsonValue = None
    volumeMounts: JsonValue = None
    workingDir: JsonValue = None


class Taint(Part):
    key: str = ""
    value: str = ""
    effect: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        pair, _, effect = given.partition(":")
        key, equals, value = pair.partition("=")
        exists = {"operator": "Exists"} if cls is Toleration and not equals else {}
        return {"key": key, "value": value, "effect": effect, **exists}

    def __str__(self) -> str:
        return (
            self.key + f"={self.value}" * bool(self.value) + f":{self.effect}" * bool(self.effect)
        )


class Toleration(Taint):
    operator: Literal["", "Equal", "Exists"] = ""
    tolerationSeconds: int | None = None

    def allows(self, taint: Taint) -> bool:
        matches = self.operator == "Exists" or self.value == taint.value
        return matches and self.key in ("", taint.key) and self.effect in ("", taint.effect)


class Requirement(Part):
    key: str
    operator: Literal["In", "NotIn", "Exists", "DoesNotExist"]
    values: list[str] = []

    def holds(self, labels: dict[str, str]) -> bool:
        found = labels.get(self.key) in self.values if "In" in self.operator else self.key in labels
        return found != ("Not" in self.operator)


class Term(Part):
    matchExpressions: list[Requirement]


class Terms(Part):
    nodeSelectorTerms: list[Term]


class NodeAffinity(Part):
    requiredDuringSchedulingIgnoredDuringExecution: Terms


class Affinity(Part):
    nodeAffinity: NodeAffinity


class PodSpec(Part):
    containers: list[Container] = Field(default=[], max_length=5)
    nodeName: str = ""
    nodeSelector: dict[str, str] = {}
    affinity: Affinity | None = None
    tolerations: list[Toleration] = []
    imagePullSecrets: list[dict[str, str]] = []
    restartPolicy: Literal["Always", "OnFailure", "Never"] = "Always"
    # Kept and shown. An image's `needs` can depend on them.
    runtimeClassName: str = ""
    volumes: JsonValue = None
    hostIPC: JsonValue = None
    hostNetwork: JsonValue = None
    dnsPolicy: JsonValue = None
    priorityClassName: JsonValue = None
    securityContext: JsonValue = None
    serviceAccountName: JsonValue = None
    terminationGracePeriodSeconds: JsonValue = None

    def requests(self) -> Counter[str]:
        """Return the total of each resource, in thousandths. A limit alone is also the request."""
        found: Counter[str] = Counter()
        for each in self.containers:
            asked = each.resources.limits | each.resources.requests
            found.update({name: amount(text) for name, text in asked.items()})
        return found

    def selects(self, labels: dict[str, str]) -> bool:
        if self.affinity:
            terms = self.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution
            if not any(
                all(each.holds(labels) for each in term.matchExpressions)
                for term in terms.nodeSelectorTerms
            ):
                return False
        return self.nodeSelector.items() <= labels.items()

    def untolerated(self, taints: list[Taint], *effects: str) -> list[Taint]:
        return [
            taint
            for taint in taints
            if taint.effect in effects and not any(each.allows(taint) for each in self.tolerations)
        ]


def with_spec(given: Any) -> Any:
    """Read the short form of one container, as in {"image": "x", "gpus": 2, "nodeSelector": {}}."""
    if not isinstance(given, dict) or "spec" in given:
        return given
    rest = dict(given)
    container = {name: rest.pop(name) for name in Container.model_fields if name in rest}
    if gpus := rest.pop("gpus", 0):
        container.setdefault("resources", {"limits": {GPU: gpus}})
    spec = {name: rest.pop(name) for name in PodSpec.model_fields if name in rest}
    return {
        **rest,
        "spec": {"containers": [{"name": "main", "image": "ubuntu:22.04", **container}], **spec},
    }
