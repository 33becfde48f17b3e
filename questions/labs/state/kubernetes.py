"""A Kubernetes cluster. What is in a namespace is kept under "NAMESPACE/NAME"."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from courseiva.translation import gettext
from questions.labs.state.hosts import Host
from questions.labs.state.parts import ByRange, Moment, Need, Part
from questions.labs.state.pods import PodSpec, Quantities, Taint, with_spec

MAX_PODS = 60
CONTROL_PLANE = "node-role.kubernetes.io/control-plane"
WORKLOADS = ("deployments", "daemonsets", "jobs")
NAMESPACED = ("pods", *WORKLOADS, "resourcequotas", "configmaps", "secrets", "services")


def _in_namespaces(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    return {key if "/" in str(key) else f"default/{key}": value for key, value in given.items()}


Namespaced = BeforeValidator(_in_namespaces)


class Object(Part):
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    created: Moment = -7200


class Node(Object):
    created: Moment = -30 * 86_400
    taints: list[Taint] = []
    unschedulable: bool = False
    ready: bool = True  # follows the host's kubelet and containerd
    allocatable: Quantities = {}  # follows the host and the device plugin


class Pod(Object):
    spec: PodSpec
    logs: str = ""
    owner: str = ""  # as in deployments/NAME
    revision: str = ""  # of its owner's template
    phase: Literal["Pending", "Running", "Succeeded", "Failed"] = "Pending"
    status: str = "Pending"  # as kubectl shows it, such as CrashLoopBackOff
    message: str = ""  # why it is not running
    # The files that containerd had loaded when the pod started on its node. A container that
    # restarts keeps its pod's runtime, so only a new pod or a reboot takes up a change.
    sandbox: dict[str, str] | None = None
    restarts: int = 0
    gpus: int = 0  # whole GPUs and MIG devices that it asks for

    _short_form = model_validator(mode="before")(with_spec)


class Revision(Part):
    """One of a Deployment's templates, which a real cluster keeps as a ReplicaSet."""

    number: int
    created: Moment
    images: dict[str, str]  # by container


class Workload(Object):
    """A Deployment, DaemonSet or Job. `spec` and `pod_labels` are its template."""

    spec: PodSpec
    replicas: int = Field(default=1, ge=0, le=MAX_PODS)
    selector: dict[str, str] = {}
    pod_labels: dict[str, str] = {}
    pod_annotations: dict[str, str] = {}
    recreate: bool = False  # a Deployment's strategy, in place of a rolling update
    revisions: dict[str, Revision] = {}  # a Deployment's, by the digest in its pods' names
    made: int = 0  # pods so far
    ready: int = 0  # pods of the present template that run, or for a Job, that completed
    message: str = ""  # why it cannot make a pod

    _short_form = model_validator(mode="before")(with_spec)


class Quota(Object):
    hard: Quantities = {}


class Stored(Object):
    """A ConfigMap, Secret or Service: kept and shown, with no behavior."""

    type: str = ""
    data: dict[str, str] = {}
    spec: dict[str, JsonValue] = {}


class Image(Part):
    """How containers of an image behave. Any image that a lab does not list just runs."""

    missing: bool = False  # it cannot be pulled
    secret: str = ""  # the pull secret that it takes
    login: str = ""  # or the USER:PASSWORD that any of the pod's pull secrets must hold
    needs: list[Need] = []  # it crashes without these; paths may start with `pod` or `host`
    logs: str = ""
    completes: bool = False  # it ends with success, in place of running on


class Kubernetes(Part):
    nodes: Annotated[dict[str, Node], ByRange] = {}  # every host, if empty
    namespaces: dict[str, Object] = {}
    namespace: str = "default"  # of the learner's context
    device_plugin: str = ""  # a DaemonSet; if given, only nodes on which it runs offer GPUs
    mig_strategy: Literal["single", "mixed"] = "mixed"
    images: dict[str, Image] = {}
    pods: Annotated[dict[str, Pod], Namespaced] = {}
    deployments: Annotated[dict[str, Workload], Namespaced] = {}
    daemonsets: Annotated[dict[str, Workload], Namespaced] = {}
    jobs: Annotated[dict[str, Workload], Namespaced] = {}
    resourcequotas: Annotated[dict[str, Quota], Namespaced] = {}
    configmaps: Annotated[dict[str, Stored], Namespaced] = {}
    secrets: Annotated[dict[str, Stored], Namespaced] = {}
    services: Annotated[dict[str, Stored], Namespaced] = {}
    settled: str = ""  # a digest of what the controllers last saw

    def begin(self, hosts: dict[str, Host]) -> None:
        self._begin_nodes(hosts)
        self._begin_objects()

    def _begin_nodes(self, hosts: dict[str, Host]) -> None:
        if not self.nodes:
            self.nodes = {name: Node() for name in hosts}
            if len(hosts) > 1:
                first = next(iter(self.nodes.values()))
                first.labels[CONTROL_PLANE] = ""
                first.taints.append(Taint(key=CONTROL_PLANE, effect="NoSchedule"))
        for name, node in self.nodes.items():
            if name not in hosts:
                message = gettext("The Kubernetes node “%(name)s” is not one of the hosts.")
                raise ValueError(message % {"name": name})
            hosts[name].provide("containerd", "containerd container runtime")
            hosts[name].provide("kubelet", "kubelet: The Kubernetes Node Agent")
            node.labels = {
                "kubernetes.io/hostname": name,
                "kubernetes.io/os": "linux",
                **node.labels,
            }
            for gpu in hosts[name].gpus[:1]:
                node.labels.setdefault("nvidia.com/gpu.present", "true")
                node.labels.setdefault("nvidia.com/gpu.product", gpu.spec.name.replace(" ", "-"))

    def _begin_objects(self) -> None:
        used = [key.partition("/")[0] for kind in NAMESPACED for key in getattr(self, kind)]
        for name in ["default", "kube-node-lease", "kube-public", "kube-system", *used]:
            self.namespaces.setdefault(name, Object(created=-30 * 86_400))
        for kind in WORKLOADS:
            for key, each in getattr(self, kind).items():
                each.pod_labels = each.pod_labels or each.selector or {"app": key.partition("/")[2]}
                each.selector = each.selector or each.pod_labels
                if kind == "jobs" and each.spec.restartPolicy == "Always":
                    each.spec.restartPolicy = "Never"
        if self.device_plugin and self.device_plugin not in self.daemonsets:
            message = gettext("The device plugin “%(name)s” is not in “daemonsets”.")
            raise ValueError(message % {"name": self.device_plugin})
