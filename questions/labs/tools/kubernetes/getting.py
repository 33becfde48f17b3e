"""kubectl get, events and config."""

import json
import re
from collections.abc import Callable
from itertools import groupby
from typing import Any

from courseiva.phrases import phrase
from questions.labs import limits, paths
from questions.labs.calls import Call, NotSimulated
from questions.labs.commands import Args, command
from questions.labs.state.kubernetes import WORKLOADS
from questions.labs.tools.builtins import unescaped
from questions.labs.tools.kubernetes import api, manifests, tables
from questions.labs.tools.kubernetes.api import NAMESPACE, SELECTING
from questions.labs.tools.kubernetes.creating import in_files
from questions.labs.tools.layout import columns

LISTING = f"{SELECTING}\n  -A, --all-namespaces  in every namespace"
STEP = re.compile(r"\.((?:\\\.|[\w/-])+)|\[(\*|[0-9]{1,3})\]|\['([^']*)'\]")


def _as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _as_go(value: Any) -> str:
    """Return a value as Go prints it, which is what custom columns show."""
    if isinstance(value, dict):
        return f"map[{' '.join(f'{key}:{_as_go(each)}' for key, each in value.items())}]"
    if isinstance(value, list):
        return f"[{' '.join(map(_as_go, value))}]"
    return value if isinstance(value, str) else _as_json(value)


def _values(root: Any, path: str, text_of: Callable[[Any], str] = _as_json) -> list[str]:
    """Return what a JSONPath selects, for paths without filters."""
    path = path.strip().lstrip("$")
    path = path if path.startswith((".", "[")) else f".{path}"
    if STEP.sub("", path):
        raise NotSimulated(phrase("This lab does not simulate the JSONPath “%(path)s”.", path=path))
    found = [root]
    for step in STEP.finditer(path):
        key = step[step.lastindex or 0].replace("\\.", ".")
        found = [
            value
            for each in found
            for name, value in paths.children(each).items()
            if key in ("*", name)
        ]
    return [each if isinstance(each, str) else text_of(each) for each in found]


def _jsonpath(call: Call, root: Any, template: str) -> None:
    if loop := re.fullmatch(r"\{range \.items\[\*\]\}(.*)\{end\}", template, re.DOTALL):
        for item in root.get("items", []):
            _jsonpath(call, item, loop[1])
        return
    parts = re.split(r"\{([^{}]*)\}", template)
    limits.check_items(len(parts))
    for at, part in enumerate(parts):
        if at % 2:
            part = (
                unescaped(part[1:-1])
                if part.startswith(('"', "'"))
                else " ".join(_values(root, part))
            )
        call.out.write(part)


def nothing_found(call: Call, args: Args, *, namespaced: bool = True) -> None:
    where = (
        f" in {api.namespace_of(call, args)} namespace."
        if namespaced and "all-namespaces" not in args
        else ""
    )
    call.warn(f"No resources found{where}")


def _table(call: Call, args: Args, rows: list[tables.Row]) -> None:
    heads = [] if "no-headers" in args else [list(rows[0])]
    call.print(*columns([*heads, *(list(row.values()) for row in rows)], least=3))


def _row(call: Call, args: Args, found: api.Found, *, mixed: bool) -> tables.Row:
    output, labels = args.get("output"), found.object.labels
    if output.startswith("custom-columns="):
        body, wanted = (
            manifests.manifest_of(found),
            (each.partition(":") for each in output[15:].split(",")),
        )
        return {
            head: ",".join(_values(body, path, _as_go)) or tables.NONE for head, _, path in wanted
        }
    row: tables.Row = (
        {"NAMESPACE": found.namespace} if "all-namespaces" in args and found.namespace else {}
    )
    row |= {
        "NAME": str(found) if mixed else found.name,
        **tables.row_of(call, found, wide=output == "wide"),
    }
    keys = [key for given in args.all("label-columns") for key in given.split(",")]
    row |= {key.rpartition("/")[2].upper(): labels.get(key, "") for key in keys}
    return row | ({"LABELS": tables.listed(labels)} if "show-labels" in args else {})


@command(
    "kubectl get",
    f"""TYPE [NAME]...
List pods, nodes, namespaces, deployments, replicasets, jobs, events, quotas and more.{LISTING}
  -o, --output=FORMAT  wide, yaml, json, name, jsonpath=... or custom-columns=...
  -f, --filename=FILE  the objects in a manifest
  --field-selector=FIELDS  as in spec.nodeName=gpu01
  --show-labels  with their labels
  -L, --label-columns=KEYS  with a column for each of these labels
  --no-headers  no heading
  --sort-by=FIELD  in the order of this field
  -w, --watch  accepted: the lab prints what is there, and returns""",
    completer=api.names,
)
def get(call: Call, args: Args) -> None:
    if args.words in (["events"], ["event"], ["ev"]):
        events(call, args)
        return None
    if "filename" in args:
        chosen = [
            api.get(call, each.kind, each.namespace, each.name) for _, each in in_files(call, args)
        ]
    else:
        chosen = api.select(call, args, args.words, everything=True)
    if "sort-by" in args:
        chosen.sort(
            key=lambda found: _values(manifests.manifest_of(found), args.get("sort-by").strip("{}"))
        )
    form, _, template = args.get("output").partition("=")
    if form in ("yaml", "json", "jsonpath"):
        items = [manifests.manifest_of(found) for found in chosen]
        is_one = len(items) == 1 and (len(args.words) != 1 or "/" in args.words[0])
        root = (
            items[0]
            if is_one
            else {
                "apiVersion": "v1",
                "items": items,
                "kind": "List",
                "metadata": {"resourceVersion": ""},
            }
        )
        if form == "jsonpath":
            return _jsonpath(call, root, template)
        return call.print(
            json.dumps(root, indent=4) if form == "json" else manifests.as_yaml(root).rstrip()
        )
    if form == "name":
        return call.print(*map(str, chosen))
    if form not in ("", "wide", "custom-columns"):
        raise NotSimulated(f"kubectl get -o {form}")
    return _tables(call, args, chosen)


def _tables(call: Call, args: Args, chosen: list[api.Found]) -> None:
    first = "".join(args.words[:1])
    mixed = first == "all" or "," in first or len({found.kind for found in chosen}) > 1
    if not chosen:
        nothing_found(
            call,
            args,
            namespaced=mixed or not first or api.kind_named(first, listing=True).namespaced,
        )
    for at, (_, same) in enumerate(groupby(chosen, lambda found: found.kind)):
        call.print(*[""] * bool(at))
        _table(call, args, [_row(call, args, found, mixed=mixed) for found in same])


@command("kubectl events", f"\nList what has happened to pods and workloads.{LISTING}")
def events(call: Call, args: Args) -> None:
    only = dict(
        each.partition("=")[::2]
        for each in args.options.pop("field-selector", [""])[-1].split(",")
        if each
    )
    if only.keys() - {"type", "reason", "involvedObject.name"} or args.get("output") not in (
        "",
        "wide",
    ):
        raise NotSimulated(phrase("This lab does not simulate these options for events."))
    rows: list[tables.Row] = [
        ({"NAMESPACE": found.namespace} if "all-namespaces" in args else {})
        | {
            "LAST SEEN": tables.age(call, found.object.created),
            "TYPE": kind,
            "REASON": reason,
            "OBJECT": f"{found.kind.name.lower()}/{found.name}",
            "MESSAGE": message,
        }
        for plural in ("pods", *WORKLOADS)
        for found in api.every(call, args, api.KINDS[plural])
        for kind, reason, _, message in tables.events_of(found)
        if only.items()
        <= {"type": kind, "reason": reason, "involvedObject.name": found.name}.items()
    ]
    return _table(call, args, rows) if rows else nothing_found(call, args)


@command(
    "kubectl config",
    "current-context | get-contexts | set-context --current --namespace=NAME\n"
    f"Choose the usual namespace.\n  --current  the present context{NAMESPACE}",
)
def config(call: Call, args: Args) -> None:
    if args.words == ["current-context"]:
        return call.print("lab")
    if args.words == ["get-contexts"]:
        row = ("*", "lab", "lab", "admin", api.cluster_of(call).namespace)
        heads = ("CURRENT", "NAME", "CLUSTER", "AUTHINFO", "NAMESPACE")
        return call.print(*columns([heads, row], least=3))
    if args.words[:1] != ["set-context"] or "namespace" not in args:
        raise NotSimulated(" ".join([args.name, *args.words]))
    api.cluster_of(call).namespace = args.get("namespace") or "default"
    return call.print('Context "lab" modified.')


@command("kubectl version", "\nPrint the version.")
def version(call: Call, args: Args) -> None:
    call.print(f"Client Version: {tables.VERSION}", f"Server Version: {tables.VERSION}")
