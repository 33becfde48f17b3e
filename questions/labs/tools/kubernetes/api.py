"""The kinds of object, and finding those that a command line names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from courseiva.phrases import phrase
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args
from questions.labs.state.kubernetes import Kubernetes
from questions.labs.state.pods import Requirement
from questions.labs.tools.kubernetes import listings

NAMESPACE = "\n  -n, --namespace=NAME  in this namespace"
SELECTING = f"""{NAMESPACE}
  -l, --selector=LABELS  only those with these labels"""


@dataclass(frozen=True)
class Kind:
    plural: str  # also its field in the state
    name: str
    short: str = ""
    group: str = ""

    @property
    def version(self) -> str:
        return f"{self.group}/v1".lstrip("/")

    @property
    def namespaced(self) -> bool:
        return self.plural not in ("nodes", "namespaces")

    def qualified(self, text: str) -> str:
        return f"{text}.{self.group}".rstrip(".")


KINDS = {
    kind.plural: kind
    for kind in (
        Kind("pods", "Pod", "po"),
        Kind("nodes", "Node", "no"),
        Kind("namespaces", "Namespace", "ns"),
        Kind("deployments", "Deployment", "deploy", "apps"),
        Kind("daemonsets", "DaemonSet", "ds", "apps"),
        Kind("jobs", "Job", "", "batch"),
        Kind("resourcequotas", "ResourceQuota", "quota"),
        Kind("configmaps", "ConfigMap", "cm"),
        Kind("secrets", "Secret"),
        Kind("services", "Service", "svc"),
    )
}
LISTED = (  # by `kubectl get`, and known to no other command
    Kind("replicasets", "ReplicaSet", "rs", "apps"),
    Kind("statefulsets", "StatefulSet", "sts", "apps"),
    Kind("serviceaccounts", "ServiceAccount", "sa"),
    Kind("persistentvolumeclaims", "PersistentVolumeClaim", "pvc"),
    Kind("limitranges", "LimitRange", "limits"),
)


@dataclass(frozen=True)
class Found:
    kind: Kind
    key: str
    object: Any

    @property
    def name(self) -> str:
        return self.key.rpartition("/")[2]

    @property
    def namespace(self) -> str:
        return self.key.rpartition("/")[0]

    def __str__(self) -> str:
        return f"{self.kind.qualified(self.kind.name.lower())}/{self.name}"


def has_kubernetes(call: Call) -> bool:
    return call.world.kubernetes is not None


def cluster_of(call: Call) -> Kubernetes:
    assert call.world.kubernetes
    return call.world.kubernetes


def namespace_of(call: Call, args: Args) -> str:
    return args.get("namespace") or cluster_of(call).namespace


def store(call: Call, kind: Kind) -> dict[str, Any]:
    if kind in LISTED:
        return listings.objects(cluster_of(call), kind.plural)
    found: dict[str, Any] = getattr(cluster_of(call), kind.plural)
    return found


def kind_named(text: str, *, listing: bool = False) -> Kind:
    for kind in (*KINDS.values(), *(LISTED if listing else ())):
        if text and text.lower().removesuffix(f".{kind.group}") in (
            kind.plural,
            kind.name.lower(),
            kind.short,
        ):
            return kind
    raise NotSimulated(
        phrase("This lab does not simulate the resource type “%(name)s”.", name=text)
    )


def key_of(kind: Kind, namespace: str, name: str) -> str:
    return f"{namespace}/{name}" if kind.namespaced else name


def get(call: Call, kind: Kind, namespace: str, name: str) -> Found:
    key = key_of(kind, namespace, name)
    if key in store(call, kind):
        return Found(kind, key, store(call, kind)[key])
    raise Failure(f'Error from server (NotFound): {kind.qualified(kind.plural)} "{name}" not found')


def _requirements(selector: str) -> list[Requirement]:
    found = []
    for part in filter(None, selector.split(",")):
        if not (match := re.fullmatch(r"(!?)([\w./-]+)(?:(==?|!=)([\w.-]*))?", part.strip())):
            raise NotSimulated(
                phrase("This lab does not simulate the selector “%(name)s”.", name=selector)
            )
        operator = {"!=": "NotIn", None: "DoesNotExist" if match[1] else "Exists"}.get(
            match[3], "In"
        )
        found.append(
            Requirement.model_validate(
                {"key": match[2], "operator": operator, "values": [match[4] or ""]}
            )
        )
    return found


def _fields(found: Found, wanted: list[Requirement]) -> dict[str, str]:
    fields = {"metadata.name": found.name, "metadata.namespace": found.namespace}
    if found.kind.plural == "pods":
        fields |= {"spec.nodeName": found.object.spec.nodeName, "status.phase": found.object.phase}
    if unknown := [each.key for each in wanted if each.key not in fields]:
        raise NotSimulated(
            phrase("This lab does not simulate the field selector “%(name)s”.", name=unknown[0])
        )
    return fields


def every(call: Call, args: Args, kind: Kind) -> list[Found]:
    namespaces = ("", namespace_of(call, args))
    labels, fields = _requirements(args.get("selector")), _requirements(args.get("field-selector"))
    return [
        found
        for found in (Found(kind, *each) for each in sorted(store(call, kind).items()))
        if ("all-namespaces" in args or found.namespace in namespaces)
        and all(each.holds(found.object.labels) for each in labels)
        and all(each.holds(_fields(found, fields)) for each in fields)
    ]


def select(call: Call, args: Args, words: list[str], *, everything: bool = False) -> list[Found]:
    """Return the objects in "pod a b", "pod/a" or "pods". The last needs a selector, or --all."""
    if not words:
        raise Failure("error: You must provide one or more resources by argument or filename.")
    namespace, listing = namespace_of(call, args), args.name == "kubectl get"
    if "/" in words[0]:
        pairs = [word.partition("/") for word in words]
        return [
            get(call, kind_named(kind, listing=listing), namespace, name) for kind, _, name in pairs
        ]
    usual = f"pods,services,daemonsets,deployments,{'replicasets,' * listing}jobs"
    given = usual if words[0] == "all" else words[0]
    kinds = [kind_named(each, listing=listing) for each in dict.fromkeys(given.split(","))]
    if words[1:]:
        return [
            get(call, kind, namespace, name) for kind in kinds for name in dict.fromkeys(words[1:])
        ]
    if not (everything or args.options.keys() & {"all", "selector", "field-selector"}):
        raise Failure("error: resource(s) were provided, but no name was specified")
    return [found for kind in kinds for found in every(call, args, kind)]


def names(call: Call, words: list[str], kind: str = "") -> Iterable[str]:
    """Return what may be typed next: a namespace, a kind, or the name of one of that kind."""
    cluster, plain = cluster_of(call), list(words)
    if words[-1:] in (["-n"], ["--namespace"]):
        return cluster.namespaces
    namespace = cluster.namespace
    if "-n" in plain:
        namespace = plain.pop(plain.index("-n") + 1)
    plain = [word for word in plain if not word.startswith("-")]
    if not (kind or plain):
        return KINDS
    try:
        keys = store(call, kind_named(kind or plain[0]))
    except NotSimulated:
        return []
    return [key.rpartition("/")[2] for key in keys if key.rpartition("/")[0] in ("", namespace)]
