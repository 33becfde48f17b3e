"""Changing objects in place: label, scale, patch, set, edit and rollout."""

import re
from typing import Any

from courseiva.phrases import phrase
from questions.labs import files
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args, command, only_subcommands
from questions.labs.state.kubernetes import Pod, Workload
from questions.labs.state.world import Editing, when
from questions.labs.tools.kubernetes import admission, api, manifests
from questions.labs.tools.kubernetes.api import NAMESPACE, SELECTING
from questions.labs.tools.kubernetes.controllers import pods_of
from questions.labs.tools.kubernetes.creating import pairs, patched

LABEL = re.compile(r"([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)?", re.ASCII)
ALL = "\n  --all  all of the type"


def split_changes(words: list[str]) -> tuple[list[str], list[str]]:
    """Return the words that name objects, and those such as a=b or a- that change them."""
    changes = [word for word in words if "=" in word or ":" in word or word.endswith("-")]
    return [word for word in words if word not in changes], changes


def _update(call: Call, found: api.Found, body: Any) -> bool:
    new = admission.read(call, body, found.namespace)
    if (new.kind, new.key) != (found.kind, found.key):
        raise Failure("error: At least one of apiVersion, kind and name was changed")
    return admission.save(call, new) != "unchanged"


@command(
    "kubectl label, kubectl annotate",
    "TYPE NAME KEY=VALUE... | KEY-\nSet or remove labels or annotations.\n"
    f"  --overwrite  replace a value{ALL}{SELECTING}",
    completer=api.names,
)
def label(call: Call, args: Args) -> None:
    names, changes = split_changes(args.words)
    is_label = args.name == "kubectl label"
    noun, done = ("label", "labeled") if is_label else ("annotation", "annotated")
    if not changes:
        raise Failure(f"error: at least one {noun} update is required")
    added = pairs([each for each in changes if "=" in each])
    removed = {each[:-1] for each in changes if "=" not in each}
    if bad := [
        f"{key}={value}" for key, value in added.items() if is_label and not LABEL.fullmatch(value)
    ]:
        raise Failure(
            f'error: invalid label value: "{bad[0]}": a valid label must be an empty '
            "string or consist of alphanumeric characters, '-', '_' or '.'"
        )
    for found in api.select(call, args, names):
        old = getattr(found.object, f"{noun}s")
        for key, value in added.items():
            if old.get(key, value) != value and "overwrite" not in args:
                raise Failure(
                    f"error: '{key}' already has a value ({old[key]}), and --overwrite is false"
                )
        call.print(
            *(f'label "{key}" not found.' for key in sorted(removed - old.keys()) if is_label)
        )
        new = {key: value for key, value in (old | added).items() if key not in removed}
        setattr(found.object, f"{noun}s", new)
        prefix = "" if not is_label else "not " if new == old else "un" * (len(new) < len(old))
        call.print(f"{found} {prefix}{done}")


@command(
    "kubectl scale",
    "deployment NAME --replicas=COUNT\nSet the number of pods.\n"
    f"  --replicas=COUNT  how many{ALL}{SELECTING}",
    completer=api.names,
)
def scale(call: Call, args: Args) -> None:
    if "replicas" not in args:
        raise Failure('error: required flag(s) "replicas" not set')
    try:
        chosen = api.select(call, args, args.words)
    except Failure as failure:
        raise Failure(
            str(failure).replace(
                "Error from server (NotFound):", "error: no objects passed to scale"
            )
        ) from None
    for found in chosen:
        if found.kind.plural != "deployments":
            raise NotSimulated(f"kubectl scale {found.kind.plural}")
        body = manifests.manifest_of(found)
        body["spec"]["replicas"] = args.number("replicas", 1)
        _update(call, found, body)
        call.print(f"{found} scaled")


def _json_patch(body: Any, operations: Any) -> Any:
    try:
        for each in operations:
            *parents, last = (
                part.replace("~1", "/").replace("~0", "~") for part in each["path"].split("/")[1:]
            )
            inside = body
            for part in parents:
                inside = inside[int(part) if isinstance(inside, list) else part]
            at = last if isinstance(inside, dict) else len(inside) if last == "-" else int(last)
            if each["op"] not in ("add", "remove", "replace"):
                raise NotSimulated(
                    phrase(
                        "This lab does not simulate the patch operation “%(name)s”.",
                        name=str(each["op"]),
                    )
                )
            if each["op"] == "remove":
                del inside[at]
            elif each["op"] == "add" and isinstance(inside, list):
                inside.insert(int(at), each["value"])
            else:
                inside[at] = each["value"]
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        raise Failure(
            "The request is invalid: the server rejected our request due to an error in our request"
        ) from None
    return body


@command(
    "kubectl patch",
    "TYPE NAME -p PATCH\nChange some of an object's fields.\n"
    f"  -p, --patch=PATCH  JSON or YAML\n  --type=TYPE  strategic, merge or json{NAMESPACE}",
    completer=api.names,
)
def patch(call: Call, args: Args) -> None:
    given, form = manifests.documents(args.get("patch"), "the patch"), args.get("type", "strategic")
    if len(given) != 1:
        raise Failure(
            "error: must specify --patch or --patch-file containing the contents of the patch"
        )
    for found in api.select(call, args, args.words):
        body = manifests.manifest_of(found)
        body = (
            _json_patch(body, given[0])
            if form == "json"
            else patched(body, given[0], by_name=form == "strategic")
        )
        call.print(f"{found} patched{'' if _update(call, found, body) else ' (no change)'}")


command("kubectl set", f"COMMAND\nChange a workload's containers.{NAMESPACE}")(only_subcommands)


@command(
    "kubectl set image, kubectl set resources, kubectl set env",
    f"""TYPE NAME [CONTAINER=IMAGE | KEY=VALUE | KEY-]...
Change the image, resources or variables.
  --limits=LIST  as in nvidia.com/gpu=1,memory=8Gi
  --requests=LIST  likewise
  -c, --containers=NAME  only this container{NAMESPACE}""",
    completer=api.names,
)
def set_(call: Call, args: Args) -> None:
    what, (names, changes) = args.name.split()[2], split_changes(args.words)
    for found in api.select(call, args, names):
        if not isinstance(found.object, Pod | Workload):
            raise NotSimulated(f"{args.name} {found.kind.plural}")
        body, values = manifests.manifest_of(found), pairs(changes)
        containers = body["spec"].get("template", body)["spec"]["containers"]
        if what == "image" and (
            unknown := values.keys() - {"*", *(each["name"] for each in containers)}
        ):
            raise Failure(f'error: unable to find container named "{min(unknown)}"')
        for each in (
            each for each in containers if args.get("containers", "*") in ("*", each["name"])
        ):
            _set(each, what, values, args)
        if _update(call, found, body):
            call.print(f"{found} {what.replace('resources', 'resource requirements')} updated")


def _set(container: dict[str, Any], what: str, values: dict[str, str], args: Args) -> None:
    if what == "image":
        container["image"] = values.get(container["name"]) or values.get("*") or container["image"]
    elif what == "env":
        kept = [
            each
            for each in container.get("env", [])
            if not {str(each.get("name")), f"{each.get('name')}-"} & values.keys()
        ]
        container["env"] = kept + [
            {"name": key, "value": value} for key, value in values.items() if not key.endswith("-")
        ]
    for side in ("limits", "requests"):
        if what == "resources" and side in args:
            container.setdefault("resources", {}).setdefault(side, {}).update(
                pairs(args.get(side).split(","))
            )


@command(
    "kubectl edit",
    f"TYPE NAME\nOpen an object in the editor. Saving changes it.{NAMESPACE}\n"
    "  --from=FILE  for the lab's editor: take the change from this file",
    completer=api.names,
)
def edit(call: Call, args: Args) -> None:
    chosen = api.select(call, args, args.words)
    if len(chosen) != 1:
        raise NotSimulated(phrase("This lab does not simulate editing several objects at once."))
    [found] = chosen
    if "from" in args:
        bodies = manifests.documents(files.read(call, args.get("from")), args.get("from"))
        changed = bodies and _update(call, found, bodies[0])
        return call.print(f"{found} edited" if changed else "Edit cancelled, no changes made.")
    path = f"/tmp/kubectl-edit-{found.name}.yaml"
    files.write(call, path, manifests.as_yaml(manifests.manifest_of(found, status=False)))
    then = ["kubectl", "edit", str(found), f"--namespace={found.namespace}", f"--from={path}"]
    call.world.editing = Editing(login=call.login, path=path, then=then)
    return None


command(
    "kubectl rollout", f"COMMAND\nRestart a workload, or see how far its update is.{NAMESPACE}"
)(only_subcommands)


@command(
    "kubectl rollout restart, kubectl rollout status",
    "TYPE NAME\nRestart the pods, or report on them once.\n"
    f"  --timeout=TIME  accepted, with no effect{SELECTING}",
    completer=api.names,
)
def rollout(call: Call, args: Args) -> None:
    for found in api.select(call, args, args.words, everything=True):
        each, plural = found.object, found.kind.plural
        if plural not in ("deployments", "daemonsets"):
            raise NotSimulated(f"{args.name} {plural}")
        if args.name.endswith("restart"):
            each.pod_annotations["kubectl.kubernetes.io/restartedAt"] = when(
                call.world.clock
            ).isoformat()
            call.print(f"{found} restarted")
            continue
        wanted = (
            each.replicas
            if plural == "deployments"
            else len(pods_of(api.cluster_of(call), plural, found.key))
        )
        what = f'{"deployment" if plural == "deployments" else "daemon set"} "{found.name}"'
        if each.ready < wanted:
            raise Failure(
                f"Waiting for {what} rollout to finish: {each.ready} of {wanted} updated "
                "replicas are available..."
            )
        call.print(f"{what} successfully rolled out")


@command(
    "kubectl rollout history",
    f"deployment NAME\nList a Deployment's revisions.{NAMESPACE}",
    completer=api.names,
)
def history(call: Call, args: Args) -> None:
    for found in api.select(call, args, args.words, everything=True):
        if found.kind.plural != "deployments":
            raise NotSimulated(f"{args.name} {found.kind.plural}")
        numbers = sorted(each.number for each in found.object.revisions.values())
        call.print(f"{found} ", "REVISION  CHANGE-CAUSE", *(f"{n:<10}<none>" for n in numbers), "")
