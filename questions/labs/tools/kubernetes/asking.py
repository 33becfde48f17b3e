"""kubectl wait, top and auth."""

from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args, command
from questions.labs.tools.kubernetes import api
from questions.labs.tools.kubernetes.api import NAMESPACE
from questions.labs.tools.kubernetes.controllers import pods_of
from questions.labs.tools.kubernetes.getting import LISTING


def _holds(call: Call, found: api.Found, condition: str) -> bool:
    each = found.object
    pods = pods_of(api.cluster_of(call), found.kind.plural, found.key).values()
    match found.kind.plural, condition.lower().removesuffix("=true"):
        case _, "delete":
            return False
        case "pods", "condition=ready":
            return bool(each.status == "Running")
        case ("nodes", "condition=ready") | ("jobs", "condition=complete"):
            return bool(each.ready)
        case "jobs", "condition=failed":
            return any(pod.phase == "Failed" for pod in pods)
        case "deployments", "condition=available":
            needed: int = each.replicas - (0 if each.recreate else each.replicas // 4)
            return sum(pod.status == "Running" for pod in pods) >= needed
    raise NotSimulated(f"kubectl wait --for={condition} {found.kind.plural}")


@command(
    "kubectl wait",
    f"""TYPE [NAME]... --for=CONDITION
Check a condition. If it does not hold now, the lab times out at once.{LISTING}
  --for=CONDITION  delete, or condition= and Ready, Available, Complete or Failed
  --all  all of the type
  --timeout=TIME  accepted, with no effect""",
    completer=api.names,
)
def wait(call: Call, args: Args) -> int:
    if not (condition := args.get("for")):
        raise NotSimulated.without("kubectl wait", "--for")
    try:
        chosen = api.select(call, args, args.words)
    except Failure as failure:
        if condition == "delete" and "(NotFound)" in str(failure):
            return 0
        raise
    if not chosen and condition != "delete":
        raise Failure("error: no matching resources found")
    late = [found for found in chosen if not _holds(call, found, condition)]
    call.print(*(f"{found} condition met" for found in chosen if found not in late))
    for found in late:
        what = f"{found.kind.plural}/{found.name}"
        call.warn(f"{'error: ' * (len(late) == 1)}timed out waiting for the condition on {what}")
    return int(bool(late))


@command(
    "kubectl top",
    f"""nodes|pods [NAME]
Show CPU and memory use. It needs the Metrics Server, which the cluster does not have.{LISTING}
  --containers  for each container
  --sort-by=FIELD  cpu or memory""",
)
def top(call: Call, args: Args) -> None:
    if not args.words or api.kind_named(args.words[0]).plural not in ("nodes", "pods"):
        raise NotSimulated(" ".join([args.name, *args.words]))
    raise Failure("error: Metrics API not available")


@command("kubectl auth", f"can-i VERB TYPE\nAsk whether you may do something.{NAMESPACE}")
def auth(call: Call, args: Args) -> None:
    if args.exactly(3)[0] != "can-i":
        raise NotSimulated(f"kubectl auth {args.words[0]}")
    call.print("yes")  # the learner is the cluster's administrator
