"""A policy's `spec.store` says where entries are kept, and `spec.corpus` what the sidecar retrieves from."""

from typing import Annotated, Literal

from pydantic import Field

from groundedcache.resources.source import Source
from groundedcache.resources.spec import Duration, Name, Spec, Url
from groundedcache.resources.workload import Resources

Size = Annotated[str, Field(max_length=32, pattern=r"^([1-9][0-9]{2,6}Mi|[1-9][0-9]{0,5}[GT]i)$")]

_UNITS = {"Mi": 2**20, "Gi": 2**30, "Ti": 2**40}


def bytes_in(size: str) -> int:
    return int(size[:-2]) * _UNITS[size[-2:]]


class Qdrant(Spec):
    url: Url
    """The REST address of a Qdrant server or cluster. Its key is `qdrant-api-key` in the policy's Secret."""
    shards: int | None = Field(default=None, ge=1, le=1024)
    """Shards of the collection. Read when the collection is created."""
    replicas: int | None = Field(default=None, ge=1, le=32)
    """Copies of each shard: 2 if unset, or 1 on a single server. Read when the collection is created."""
    timeout: Duration = "1s"
    """The longest that a lookup waits for a reply from Qdrant before its request goes to the model."""
    size: Size | None = None
    """The volume of each Qdrant node, such as 20Gi. The oldest entries are evicted long before it is full."""


class Managed(Spec):
    mode: Literal["Auto", "Always", "Never"] = "Auto"
    """Auto starts it once there are two replicas, unless the chart has a Qdrant. Never keeps the embedded store."""
    size: Size = "4Gi"
    """The most disk that it uses. The oldest entries are evicted long before that."""
    claim_name: Name | None = None
    """A PersistentVolumeClaim of at least `size`, so that entries outlive Qdrant's own pod. Without it, an emptyDir."""
    resources: Resources | None = None
    """Its CPU and memory. Without it, the chart's `qdrant.resources`."""


class StoreSpec(Spec):
    qdrant: Qdrant | None = None
    """A Qdrant server of your own, which all replicas share."""
    managed: Managed = Managed()
    """The Qdrant that the operator runs for a policy that names none. With neither, each replica has its own store."""


class Corpus(Source):
    top_k: int = Field(default=5, ge=1, le=64)
    """How many chunks are retrieved for a question."""
    compress: bool = False
    """On a miss, send only the 60% of the retrieved sentences that are nearest to the question."""
