"""kubectl apply, create, replace, run and delete."""

import json
from collections.abc import Iterator
from typing import Any

from courseiva.phrases import phrase
from questions.labs import files
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args, command, only_subcommands
from questions.labs.settling import settle
from questions.labs.state.kubernetes import NAMESPACED
from questions.labs.tools.kubernetes import admission, api, manifests
from questions.labs.tools.kubernetes.api import NAMESPACE, SELECTING
from questions.labs.tools.kubernetes.controllers import pods_of
from questions.labs.tools.linux.text import read

FILE = "\n  -f, --filename=FILE  a manifest, or - for the input"
TRYING = f"""{NAMESPACE}
  --dry-run[=MODE]  client or server: change nothing
  -o, --output=FORMAT  yaml or json"""

command(
    "kubectl", f"COMMAND\nControl the Kubernetes cluster.{NAMESPACE}", installed=api.has_kubernetes
)(only_subcommands)


def in_files(call: Call, args: Args) -> Iterator[tuple[str, api.Found]]:
    """Yield each object in the manifests, with the name of its file."""
    if "filename" not in args:
        raise Failure("error: must specify one of -f and -k")
    for given in args.all("filename"):
        if "://" in given:
            raise NotSimulated(given)
        for path in (given != "-" and files.below(call, given)) or [given]:
            try:
                text, source = read(call, path), "STDIN" if path == "-" else path
            except files.FileError:
                raise Failure(f'error: the path "{path}" does not exist') from None
            for document in manifests.documents(text, source):
                items = document.get("items") if isinstance(document, dict) else None
                for body in items if isinstance(items, list) else [document]:
                    call.budget.spend()
                    yield source, admission.read(call, body, args.get("namespace"))


def _create(call: Call, args: Args, found: api.Found, doing: str = "") -> None:
    if args.get("dry-run", "client") not in ("", "client", "server") or args.get("output") not in (
        "",
        "yaml",
        "json",
    ):
        raise NotSimulated(
            phrase(
                "This lab does not simulate “%(what)s” with this --dry-run or --output.",
                what=args.name,
            )
        )
    verb = "created (dry run)"
    if args.get("dry-run", "server") == "server":
        if is_trial := "dry-run" in args:  # the server does everything, but to a copy
            call = call.nested(world=call.world.model_copy())
            call.world.kubernetes = api.cluster_of(call).model_copy(deep=True)
        if args.name != "kubectl apply" and found.key in api.store(call, found.kind):
            raise Failure(
                "Error from server (AlreadyExists): "
                f'{doing}{found.kind.qualified(found.kind.plural)} "{found.name}" already exists'
            )
        verb = admission.save(call, found, doing) + " (server dry run)" * is_trial
    body = manifests.manifest_of(found, status=False)
    if "dry-run" in args and "namespace" not in args and "filename" not in args:
        body["metadata"].pop("namespace", None)
    if "output" not in args:
        return call.print(f"{found} {verb}")
    return call.print(
        json.dumps(body, indent=4)
        if args.get("output") == "json"
        else manifests.as_yaml(body).rstrip()
    )


@command(
    "kubectl apply, kubectl create",
    f"-f FILE\nMake objects from a manifest. apply also changes them.{FILE}{TRYING}",
)
def apply(call: Call, args: Args) -> None:
    args.exactly(0)
    for source, found in in_files(call, args):
        _create(call, args, found, f'error when creating "{source}": ')


@command(
    "kubectl replace", f"-f FILE\nReplace objects.{FILE}\n  --force  delete them first{NAMESPACE}"
)
def replace(call: Call, args: Args) -> None:
    for _, found in in_files(call, args):
        if "force" not in args:
            api.get(call, found.kind, found.namespace, found.name)
        elif found.key in api.store(call, found.kind):
            _delete(call, found)
        admission.save(call, found)
        call.print(f"{found} replaced")


def pairs(texts: list[str]) -> dict[str, str]:
    return {key: value for key, _, value in (text.partition("=") for text in texts)}


def make(
    call: Call, args: Args, plural: str, name: str, labels: dict[str, str], **body: Any
) -> None:
    kind = api.KINDS[plural]
    manifest = {
        "apiVersion": kind.version,
        "kind": kind.name,
        "metadata": {"name": name, "labels": labels},
        **body,
    }
    _create(call, args, admission.read(call, manifest, args.get("namespace")))


def container_from(args: Args) -> tuple[str, dict[str, Any]]:
    if not args.words or args.dashes == 0:
        raise Failure(f"error: NAME is required for {args.name.split()[1]}")
    if not args.get("image"):
        raise Failure('error: required flag(s) "image" not set')
    name, *words = args.words
    field = "args" if args.name == "kubectl run" and "command" not in args else "command"
    env = [{"name": key, "value": value} for key, value in pairs(args.all("env")).items()]
    return name, {"name": name, "image": args.get("image"), field: words, "env": env}


@command(
    "kubectl run",
    f"""NAME --image=IMAGE [-- ARGUMENT...]
Make a pod.
  --image=IMAGE  its image
  --restart=POLICY  Always, OnFailure or Never
  -l, --labels=LABELS  as in a=b,c=d
  --env=PAIR  a variable, as in A=b
  -i, -t, --stdin, --tty  print what it prints
  --rm  and then delete it
  --command  the arguments are the whole command
  --overrides=JSON  merged into the manifest, as for GPU limits{TRYING}""",
)
def run(call: Call, args: Args) -> None:
    name, container = container_from(args)
    body = {"spec": {"containers": [container], "restartPolicy": args.get("restart", "Always")}}
    for overrides in manifests.documents(args.get("overrides"), "--overrides"):
        if not isinstance(overrides, dict) or overrides.keys() - {"apiVersion", "kind", "spec"}:
            raise NotSimulated(phrase("This lab does not simulate --overrides outside “spec”."))
        body = patched(body, {"spec": overrides.get("spec", {})}, by_name=False)
    attached = "tty" in args and "dry-run" not in args
    make(
        call.piped() if attached else call,
        args,
        "pods",
        name,
        pairs(args.get("labels", f"run={name}").split(",")),
        **body,
    )
    if attached:
        settle(call)
        found = api.get(call, api.KINDS["pods"], api.namespace_of(call, args), name)
        if found.object.status not in ("Completed", "Error", "CrashLoopBackOff"):
            raise NotSimulated(
                phrase("This lab does not simulate waiting for a pod with “kubectl run -it”.")
            )
        call.out.write(found.object.logs)
        if "rm" in args:
            _delete(call, found)


def patched(base: Any, patch: Any, *, by_name: bool) -> Any:
    """Return the result of a merge patch. A strategic one merges lists of named things by name."""
    if isinstance(patch, dict):
        base = base if isinstance(base, dict) else {}
        merged = base | {
            key: patched(base.get(key), value, by_name=by_name) for key, value in patch.items()
        }
        return {key: value for key, value in merged.items() if value is not None}
    if (
        by_name
        and patch
        and isinstance(patch, list)
        and isinstance(base, list)
        and all(isinstance(each, dict) and "name" in each for each in base + patch)
    ):
        named = [{str(each["name"]): each for each in side} for side in (base, patch)]
        return list(patched(named[0], named[1], by_name=True).values())
    return patch


def _delete(call: Call, found: api.Found) -> None:
    cluster = api.cluster_of(call)
    if found.kind.plural == "namespaces":
        if found.name in ("default", "kube-system", "kube-public"):
            raise Failure(
                f'Error from server (Forbidden): namespaces "{found.name}" is forbidden: '
                "this namespace may not be deleted"
            )
        for plural in NAMESPACED:
            kept = {
                key: each
                for key, each in getattr(cluster, plural).items()
                if not key.startswith(f"{found.name}/")
            }
            setattr(cluster, plural, kept)
    for key in pods_of(cluster, found.kind.plural, found.key):
        del cluster.pods[key]
    api.store(call, found.kind).pop(found.key, None)
    what = f'{str(found).partition("/")[0]} "{found.name}" deleted'
    call.print(f"{what} from {found.namespace} namespace" if found.namespace else what)


@command(
    "kubectl delete",
    f"""TYPE NAME... | -f FILE
Delete objects.{FILE}{SELECTING}
  --all  all of the type
  --field-selector=FIELDS  as in status.phase=Failed
  --ignore-not-found  say nothing if it is not there
  --force, --now, --wait  accepted: in a lab, deleting takes no time
  --grace-period=SECONDS  accepted, with no effect""",
    completer=api.names,
)
def delete(call: Call, args: Args) -> None:
    try:
        if "filename" in args:
            chosen = [
                api.get(call, each.kind, each.namespace, each.name)
                for _, each in in_files(call, args)
            ]
        else:
            chosen = api.select(call, args, args.words)
    except Failure as failure:
        if "ignore-not-found" in args and "(NotFound)" in str(failure):
            return
        raise
    if not chosen:
        call.print("No resources found")
    for found in chosen:
        _delete(call, found)
