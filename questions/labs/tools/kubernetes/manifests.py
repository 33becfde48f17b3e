"""Objects as manifests: writing them out, and reading a learner's YAML."""

import base64
import json
from typing import Any

import yaml
from pydantic import ValidationError

from courseiva.phrases import phrase
from questions.labs import limits
from questions.labs.calls import Failure, NotSimulated
from questions.labs.state.kubernetes import WORKLOADS, Node, Object, Pod, Quota, Stored, Workload
from questions.labs.state.pods import PodSpec
from questions.labs.state.world import when
from questions.labs.tools.kubernetes.api import Found, Kind

Json = dict[str, Any]
NO_EFFECT = {
    "backoffLimit",
    "progressDeadlineSeconds",
    "revisionHistoryLimit",
    "updateStrategy",
    "ttlSecondsAfterFinished",
}


def _pod_spec(spec: PodSpec) -> Json:
    return spec.model_dump(mode="json", exclude_defaults=True) | {
        "restartPolicy": spec.restartPolicy
    }


def _present(values: Json) -> Json:
    return {
        key: value for key, value in values.items() if value or (value == 0 and value is not False)
    }


def manifest_of(found: Found, *, status: bool = True) -> Json:
    each, kind = found.object, found.kind
    metadata = {
        "name": found.name,
        "namespace": found.namespace,
        "labels": each.labels,
        "annotations": each.annotations,
    }
    if kind.plural == "replicasets":
        raise NotSimulated(phrase("This lab does not simulate the manifest of a ReplicaSet."))
    if status:
        metadata["creationTimestamp"] = f"{when(each.created):%Y-%m-%dT%H:%M:%SZ}"
    body: Json = {"apiVersion": kind.version, "kind": kind.name, "metadata": _present(metadata)}
    if isinstance(each, Pod):
        scheduled = {"type": "PodScheduled", "status": str(bool(each.spec.nodeName))}
        scheduled |= (
            {} if each.spec.nodeName else {"reason": "Unschedulable", "message": each.message}
        )
        body |= {
            "spec": _pod_spec(each.spec),
            "status": {"phase": each.phase, "conditions": [scheduled]},
        }
    elif isinstance(each, Workload):
        inner = _present({"labels": each.pod_labels, "annotations": each.pod_annotations})
        body["spec"] = {"template": {"metadata": inner, "spec": _pod_spec(each.spec)}}
        if each.selector:
            body["spec"]["selector"] = {"matchLabels": each.selector}
        if kind.plural == "deployments":
            body["spec"] |= {
                "replicas": each.replicas,
                "strategy": {"type": "Recreate" if each.recreate else "RollingUpdate"},
            }
        count = {"deployments": "readyReplicas", "jobs": "succeeded"}.get(kind.plural)
        body["status"] = {count or "numberReady": each.ready} if each.ready or not count else {}
    elif isinstance(each, Node):
        taints = [taint.model_dump(exclude_defaults=True) for taint in each.taints]
        body["spec"] = _present({"taints": taints, "unschedulable": each.unschedulable})
        body["status"] = {"allocatable": each.allocatable, "capacity": each.allocatable}
    elif isinstance(each, Quota):
        body["spec"] = {"hard": each.hard}
    elif isinstance(each, Stored):
        body |= _present({"type": each.type, "data": each.data, "spec": each.spec})
    # A copy that shares nothing, with the keys in order as kubectl prints them.
    return dict(
        json.loads(
            json.dumps(
                {key: value for key, value in body.items() if status or key != "status"},
                sort_keys=True,
            )
        )
    )


class Dumper(yaml.CSafeDumper):
    """Puts a text that looks like a number or a date in double quotes, as kubectl does."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        tag = self.DEFAULT_SCALAR_TAG
        is_plain = self.resolve(yaml.ScalarNode, text, (True, False)) == tag  # type: ignore[no-untyped-call]
        return self.represent_scalar(tag, text, None if is_plain else '"')


Dumper.add_representer(str, Dumper.represent_text)


def as_yaml(value: Any) -> str:
    return yaml.dump(value, Dumper=Dumper, width=1000)


def documents(text: str, source: str) -> list[Any]:
    """Return the YAML documents in the text, as JSON values."""
    limits.check_input(text)
    depth = 0
    try:
        for event in yaml.parse(text, yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(
                event, yaml.CollectionEndEvent
            )
            if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None) or depth > 30:
                raise NotSimulated(
                    phrase(
                        "This lab does not simulate YAML with aliases, tags or very deep nesting."
                    )
                )
        found = json.dumps(
            [each for each in yaml.load_all(text, yaml.CSafeLoader) if each is not None],
            default=str,
            allow_nan=False,
        )
        return list(json.loads(found))
    except (yaml.YAMLError, TypeError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = (
            f"line {mark.line + 1}: {getattr(error, 'problem', '')}" if mark else "cannot be read"
        )
        raise Failure(
            f"error: error parsing {source}: error converting YAML to JSON: yaml: {where}"
        ) from None


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list) else value


def _workload(spec: Json) -> Json:
    template, strategy = spec.pop("template", {}), spec.pop("strategy", {})
    if strategy.get("rollingUpdate") or spec.get("selector", {}).get("matchExpressions"):
        raise NotSimulated(
            phrase("This lab does not simulate rollingUpdate settings or matchExpressions.")
        )
    return {
        "spec": template.get("spec", {}),
        "pod_labels": template.get("metadata", {}).get("labels", {}),
        "pod_annotations": template.get("metadata", {}).get("annotations", {}),
        "selector": spec.pop("selector", {}).get("matchLabels", {}),
        "replicas": spec.pop("replicas", 1),
        "recreate": strategy.get("type") == "Recreate",
    }


def _object(kind: Kind, body: Json) -> Object:
    metadata, spec = body["metadata"], body.pop("spec", {})
    values = {"labels": metadata.get("labels", {}), "annotations": metadata.get("annotations", {})}
    model: type[Object] = Object
    if kind.plural == "pods":
        model, values["spec"], spec = Pod, spec, {}
    elif kind.plural in WORKLOADS:
        model, values = Workload, values | _workload(spec)
    elif kind.plural == "nodes":
        model, values = (
            Node,
            values | {name: spec.pop(name) for name in ("taints", "unschedulable") if name in spec},
        )
    elif kind.plural == "resourcequotas":
        model, values["hard"] = Quota, spec.pop("hard", {})
    elif kind.plural != "namespaces":
        plain = {key: encoded(str(text)) for key, text in body.pop("stringData", {}).items()}
        values |= {"type": body.pop("type", ""), "data": body.pop("data", {}) | plain, "spec": spec}
        model, spec = Stored, {}
    unknown = [
        *(body.keys() - {"apiVersion", "kind", "metadata", "status"}),
        *(f"spec.{key}" for key in spec.keys() - NO_EFFECT),
    ]
    if unknown:
        raise NotSimulated(
            phrase("This lab does not simulate the field “%(name)s”.", name=min(unknown))
        )
    return model.model_validate(values)


def encoded(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def object_from(kind: Kind, body: Json) -> Object:
    """Return the manifest's object. A field that we do not know may be valid, or misplaced."""
    try:
        return _object(kind, _without_nulls(body))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        if problem["type"] in ("extra_forbidden", "missing", "too_long", "less_than_equal"):
            raise NotSimulated(
                phrase("This lab does not simulate the field “%(name)s”.", name=place)
            ) from None
        why = f"{place}: {problem['msg']}"
    except (AttributeError, TypeError):
        why = "a field has the wrong type"
    raise Failure(
        f'Error from server (BadRequest): {kind.name} in version "v1" cannot be handled as '
        f"a {kind.name}: {why}"
    )
