"""Prefixes compile in the background. Until one is done, the policy goes on with its last good version."""

import asyncio
import logging
import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from opentelemetry import trace

from groundedcache.bundle.build import build
from groundedcache.bundle.codec import BundleError
from groundedcache.bundle.config_maps import read_documents
from groundedcache.bundle.model import Bundle
from groundedcache.domain.config_map import ConfigMap
from groundedcache.domain.digest import digest
from groundedcache.domain.fault import Fault
from groundedcache.telemetry import tracing
from groundedcache_operator import reasons
from groundedcache_operator.cluster.api import ApiError
from groundedcache_operator.decide import Actions
from groundedcache_operator.decide.snapshot import Compiled, PrefixInputs, Snapshot
from groundedcache_operator.gather.source_text import fetch
from groundedcache_operator.monitoring import COMPILATIONS
from groundedcache_operator.policy_state import PolicyState, Shared

_REFETCH_SECONDS = 2
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 10, 3600

logger = logging.getLogger(__name__)


def start_compiling(shared: Shared, state: PolicyState, snapshot: Snapshot, actions: Actions) -> None:
    for name in state.compiled.keys() - {prefix.name for prefix in snapshot.prefixes if snapshot.policy}:
        del state.compiled[name]
        if job := state.jobs.pop(name, None):
            job.cancel()
    for prefix in actions.compile:
        if actions.bare and isinstance(prefix.inputs, PrefixInputs):
            state.compiled[prefix.name] = replace(prefix.compiled, running_since=snapshot.now)
            state.jobs[prefix.name] = asyncio.create_task(_job(shared, state, actions.bare, prefix.name, prefix.inputs))


async def _job(shared: Shared, state: PolicyState, bare: Bundle, name: str, inputs: PrefixInputs) -> None:
    last = replace(state.compiled[name], running_since=None)
    try:
        config_maps, size = await fetch(shared, state, inputs.versions)
        text = await asyncio.to_thread(_digest, inputs, config_maps)
        if text != last.text:
            alone = bare.model_copy(update={"spec": bare.spec.model_copy(update={"corpus": None})})
            previous = {name: last.history} if last.history else {}
            served = {"": inputs.served_context} if inputs.served_context else {}
            job = partial(build, alone, {name: inputs.spec}, config_maps, previous, time.time(), served)
            attributes = {"k8s.namespace.name": state.namespace, "groundedcache.prefix": name}
            with tracing.span("recompress", attributes):
                built = await shared.compiler.run(job, size)
                new = Compiled(built.bundle.prefixes.get(name), fault=built.prefix_faults.get(name), text=text)
                _record(f"{state.namespace}/{name}", last, new)
            last = new
        last = replace(last, inputs=inputs)
    except ApiError as error:
        logger.warning("Could not read the source of prefix %s/%s: %s", state.namespace, name, error)
        await asyncio.sleep(_REFETCH_SECONDS)
    except BundleError as error:
        last = Compiled(last.history, inputs, error.fault)
    except Exception as error:
        logger.exception("Could not compile prefix %s/%s", state.namespace, name)
        COMPILATIONS.labels("failed").inc()
        cause = f"it took over {shared.compiler.seconds:g} s" if isinstance(error, TimeoutError) else repr(error)
        wait = min(_FIRST_RETRY_SECONDS * 2**last.crashes, _LONGEST_RETRY_SECONDS)
        fault = Fault(reasons.COMPILATION_FAILED, f"{cause}; it is tried again after {wait} s")
        last = Compiled(last.history, inputs, fault, crashes=last.crashes + 1, retry_at=shared.clock() + wait)
    state.compiled[name] = last
    del state.jobs[name]
    state.changed.set()


def _record(title: str, old: Compiled, new: Compiled) -> None:
    if new.fault:
        trace.get_current_span().set_status(trace.StatusCode.ERROR, new.fault.reason)
        COMPILATIONS.labels("refused").inc()
    elif new.history:
        version = new.history.report().version
        trace.get_current_span().set_attribute("groundedcache.prefix.version", version)
        COMPILATIONS.labels("unchanged" if old.history and old.history.report().version == version else "changed").inc()
        logger.info("Prefix %s is at version %s", title, version)


def _digest(inputs: PrefixInputs, config_maps: Mapping[str, ConfigMap]) -> str:
    documents = read_documents(inputs.spec.source, config_maps)
    texts = (part for item in documents.texts.items() for part in item)
    return digest(
        inputs.spec.model_dump_json(), inputs.provider, repr((documents.faults, inputs.served_context)), *texts
    )
