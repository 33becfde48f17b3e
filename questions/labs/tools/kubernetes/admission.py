"""What the API server checks before it stores an object."""

import re
from collections.abc import Iterator
from typing import Any

from courseiva.phrases import phrase
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.state.kubernetes import NAMESPACED, Pod, Workload
from questions.labs.state.pods import PodSpec, amount
from questions.labs.tools.kubernetes import api, manifests
from questions.labs.tools.kubernetes.controllers import check_room
from questions.labs.tools.kubernetes.scheduler import quota_refusal

NAME = re.compile(r"[a-z0-9]([a-z0-9.-]{0,200}[a-z0-9])?")
FROZEN = (
    "spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,"
    "`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only "
    "additions to existing tolerations),"
    "`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)"
)


def read(call: Call, body: Any, namespace: str) -> api.Found:
    """Return the object that a manifest describes, not yet stored."""
    if not isinstance(body, dict) or not {"apiVersion", "kind"} <= body.keys():
        missing = [
            key for key in ("apiVersion", "kind") if not isinstance(body, dict) or key not in body
        ]
        raise Failure(
            f"error: error validating data: {', '.join(f'{key} not set' for key in missing)}"
        )
    kind, metadata = api.kind_named(str(body["kind"])), body.get("metadata")
    if (body["apiVersion"], body["kind"]) != (kind.version, kind.name):
        raise Failure(
            f'error: resource mapping not found: no matches for kind "{body["kind"]}" in '
            f'version "{body["apiVersion"]}"'
        )
    if not isinstance(metadata, dict) or not metadata.get("name"):
        raise Failure("error: resource name may not be empty")
    name, own = str(metadata["name"]), str(metadata.get("namespace") or "")
    if own and namespace and own != namespace:
        raise Failure(
            f'error: the namespace from the provided object "{own}" does not match the '
            f"namespace \"{namespace}\". You must pass '--namespace={own}' to perform this "
            "operation."
        )
    if not NAME.fullmatch(name):
        raise Failure(
            f'The {kind.name} "{name}" is invalid: metadata.name: Invalid value: '
            f'"{name}": a lowercase RFC 1123 subdomain must consist of lower case '
            "alphanumeric characters, '-' or '.', and must start and end with an "
            "alphanumeric character"
        )
    key = api.key_of(kind, own or namespace or api.cluster_of(call).namespace, name)
    return api.Found(kind, key, manifests.object_from(kind, body))


def _spec_faults(spec: PodSpec, at: str) -> Iterator[str]:
    if not spec.containers:
        yield f"{at}.containers: Required value"
    for number, each in enumerate(spec.containers):
        place, limits = f"{at}.containers[{number}]", each.resources.limits
        yield from (
            f"{place}.{field}: Required value"
            for field in ("name", "image")
            if not getattr(each, field)
        )
        for name, asked in (limits | each.resources.requests).items():
            invalid = f'{place}.resources.requests: Invalid value: "{asked}": must be'
            if "/" not in name and name not in ("cpu", "memory"):
                raise NotSimulated(
                    phrase("This lab does not simulate the resource “%(name)s”.", name=name)
                )
            if "/" in name and name not in limits:
                yield (
                    f"{place}.resources.limits: Required value: Limit must be set for non "
                    "overcommitable resources"
                )
            elif "/" in name and amount(asked) != amount(limits[name]):
                yield f"{invalid} equal to {name} limit of {limits[name]}"
            elif "/" in name and amount(asked) % 1000:
                for side in ("limits", "requests"):
                    value = f'Invalid value: "{amount(asked)}m": must be an integer'
                    yield f"{place}.resources.{side}[{name}]: {value}"
            elif amount(asked) > amount(limits.get(name, asked)):
                yield f"{invalid} less than or equal to {name} limit of {limits[name]}"


def _fixed(spec: PodSpec) -> Any:
    return spec.model_dump(exclude={"tolerations": True, "containers": {"__all__": {"image"}}})


def _faults(new: api.Found, old: Any) -> Iterator[str]:
    each, is_job = new.object, new.kind.plural == "jobs"
    if isinstance(each, Pod):
        yield from _spec_faults(each.spec, "spec")
        if old and (
            _fixed(old.spec) != _fixed(each.spec)
            or any(t not in each.spec.tolerations for t in old.spec.tolerations)
        ):
            yield FROZEN
    elif isinstance(each, Workload):
        yield from _spec_faults(each.spec, "spec.template.spec")
        if not is_job and not each.selector:
            yield "spec.selector: Required value"
        if not is_job and not each.selector.items() <= each.pod_labels.items():
            yield (
                "spec.template.metadata.labels: Invalid value: `selector` does not match "
                "template `labels`"
            )
        if is_job == (each.spec.restartPolicy == "Always"):
            allowed = '"OnFailure", "Never"' if is_job else '"Always"'
            yield (
                "spec.template.spec.restartPolicy: Unsupported value: "
                f'"{each.spec.restartPolicy}": supported values: {allowed}'
            )
        if old and (old.spec != each.spec if is_job else old.selector != each.selector):
            yield f"spec.{'template' if is_job else 'selector'}: Invalid value: field is immutable"


def save(call: Call, new: api.Found, doing: str = "") -> str:
    """Store the object, and return "created", "configured" or "unchanged"."""
    cluster, store, each = api.cluster_of(call), api.store(call, new.kind), new.object
    old = store.get(new.key)
    if new.kind.plural in NAMESPACED and new.namespace not in cluster.namespaces:
        raise Failure(
            f'Error from server (NotFound): {doing}namespaces "{new.namespace}" not found'
        )
    if isinstance(old, Pod):
        each.spec.nodeName = each.spec.nodeName or old.spec.nodeName
    if faults := list(_faults(new, old)):
        listed = faults[0] if len(faults) == 1 else "".join(f"\n* {fault}" for fault in faults)
        raise Failure(f'The {new.kind.name} "{new.name}" is invalid: {listed}')
    if old:
        changed = old.model_copy(
            update={field: getattr(each, field) for field in each.model_fields_set}
        )
        if new.kind.plural == "nodes":
            changed.taints, changed.unschedulable = each.taints, each.unschedulable
        if isinstance(old, Pod) and old.spec.containers != each.spec.containers:
            changed.phase, changed.status, changed.logs = "Pending", "Pending", ""
        store[new.key] = changed
        return "unchanged" if vars(changed) == vars(old) else "configured"
    if new.kind.plural == "nodes":
        raise NotSimulated(phrase("This lab does not simulate creating a node."))
    if isinstance(each, Pod):
        check_room(cluster)
        if refusal := quota_refusal(cluster, new.namespace, each.spec):
            raise Failure(
                f'Error from server (Forbidden): {doing}pods "{new.name}" is forbidden: {refusal}'
            )
    each.created, store[new.key] = call.world.clock, each
    return "created"
