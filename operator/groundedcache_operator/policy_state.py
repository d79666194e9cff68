"""The operator's connections, and each policy's memory and background jobs, outlive a reconcile."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from groundedcache_operator.chart_values import ChartValues
from groundedcache_operator.cluster.api import Api
from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.compiler import Compiler
from groundedcache_operator.decide.snapshot import Compiled, Memory


@dataclass(frozen=True)
class Shared:
    """The reconciles of all policies use these."""

    api: Api
    values: ChartValues
    mirror: Mirror = field(default_factory=Mirror)
    compiler: Compiler = field(default_factory=Compiler)
    clock: Callable[[], float] = time.monotonic


@dataclass
class PolicyState:
    namespace: str
    name: str
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    """Setting this asks for a reconcile."""
    memory: Memory = field(default_factory=Memory)
    """Only `reconcile` replaces it."""
    compiled: dict[str, Compiled] = field(default_factory=dict)
    """Each prefix's compilation job leaves its result here, for the next snapshot."""
    jobs: dict[str, asyncio.Task[None]] = field(default_factory=dict)
