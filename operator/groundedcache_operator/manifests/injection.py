"""These patches add the sidecar to a user's workload or take it away, and record what was put in.

Whenever the workload must be written again, the recorded template is sent, so no later release of the operator or
change of its settings rolls a pod.
"""

import json
from dataclasses import dataclass

from groundedcache_operator.manifests.pod_template import sidecar_in
from groundedcache_operator.names import DEPLOYMENT, KINDS, POD, POLICY_LABEL, REVISION_ANNOTATION, TEMPLATE_ANNOTATION
from groundedcache_operator.objects import Object, contains, dig, labels_of, manifest, name_of, uid_of


@dataclass(frozen=True)
class Frozen:
    revision: int
    template: Object

    @staticmethod
    def of(workload: Object | None) -> "Frozen | None":
        notes = dig(workload, "metadata", "annotations") or {}
        try:
            frozen = Frozen(int(notes[REVISION_ANNOTATION]), json.loads(notes[TEMPLATE_ANNOTATION]))
            return frozen if frozen.image and labels_of(frozen.template) else None
        except (AttributeError, KeyError, TypeError, ValueError):
            return None

    @property
    def annotations(self) -> dict[str, str]:
        template = json.dumps(self.template, separators=(",", ":"), sort_keys=True)
        return {REVISION_ANNOTATION: str(self.revision), TEMPLATE_ANNOTATION: template}

    @property
    def image(self) -> str:
        return str(dig(sidecar_in(self.template), "image") or "")

    @property
    def settings(self) -> tuple[Object | None, list[Object] | None]:
        """Returns what a user can set besides the image."""
        return dig(sidecar_in(self.template), "resources"), dig(self.template, "spec", "imagePullSecrets")

    def is_in(self, workload: Object) -> bool:
        """Says whether nothing of ours is missing. Fields are not compared, since admission may change them."""
        live = workload["spec"]["template"]
        named = {
            key: [{"name": item["name"]} for item in self.template["spec"][key]]
            for key in ("initContainers", "containers", "volumes", "imagePullSecrets")
            if key in self.template["spec"]
        }
        return Frozen.of(workload) == self and contains(
            live, {"metadata": {"labels": labels_of(self.template)}, "spec": named}
        )


def inject(workload: Object, policy: str, frozen: Frozen) -> Object:
    patch = release(workload)
    patch["metadata"] |= {"labels": {POLICY_LABEL: policy}, "annotations": frozen.annotations}
    return {**patch, "spec": {"template": frozen.template}}


def release(workload: Object) -> Object:
    """An empty patch removes every field that we own.

    The uid keeps it from creating a workload that was just deleted, and the version from acting on a stale reading.
    """
    identity = ("namespace", "name", "uid", "resourceVersion")
    return manifest(KINDS[workload["kind"]], **{key: workload["metadata"][key] for key in identity})


def sample_pod(workload: Object) -> Object:
    """Builds a pod as the workload's controller would. It has an owner, since admission may refuse bare pods."""
    template, namespace, name = workload["spec"]["template"], workload["metadata"]["namespace"], name_of(workload)
    kind = "ReplicaSet" if workload["kind"] == DEPLOYMENT.name else workload["kind"]
    owner = {"apiVersion": "apps/v1", "kind": kind, "name": name, "uid": uid_of(workload), "controller": True}
    metadata = {key: template["metadata"].get(key, {}) for key in ("labels", "annotations")}
    claims = [name_of(claim) for claim in workload["spec"].get("volumeClaimTemplates", [])]
    volumes = [volume for volume in template["spec"]["volumes"] if volume["name"] not in claims]
    volumes += [{"name": claim, "persistentVolumeClaim": {"claimName": f"{claim}-{name}-0"}} for claim in claims]
    pod = manifest(POD, namespace, f"{name[:55].rstrip('.')}-dry-run", ownerReferences=[owner], **metadata)
    return {**pod, "spec": {**template["spec"], "volumes": volumes}}
