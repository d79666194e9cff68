"""Compiles a prefix: a pure function of the spec, the source and the compilation before."""

import sys
from collections.abc import Mapping

from groundedcache.domain.digest import digest
from groundedcache.prefix.boundary import Layout, Mutations, align, lay_out, lay_out_again
from groundedcache.prefix.history import PrefixHistory, is_kept
from groundedcache.prefix.outline import Outline
from groundedcache.prefix.planner import PrefixPlan
from groundedcache.prefix.render import NOTICE
from groundedcache.prefix.selection import Budget, Selection
from groundedcache.prefix.sources import KINDS
from groundedcache.prefix.version import Page, PrefixVersion, StoredVersion, paginate, still_cached, to_runs
from groundedcache.resources.policy import Provider
from groundedcache.resources.prefix import FIRST_MATCH, Compilation, PrefixSpec
from groundedcache.resources.spec import seconds
from groundedcache.text.tokens import PARTS, estimate_tokens, weight

MOST_VERSIONS = 64
MOST_OLD_BYTES = 8 * 2**20
"""Replaced versions may add this much to the bundle, before compression. The oldest go first."""
_SHORT_TOKENS = 1024
"""A source this short that is sent whole stays in its own order: there is too little to gain by moving sentences."""


def compile_prefix(
    spec: PrefixSpec,
    documents: Mapping[str, str],
    provider: Provider,
    previous: PrefixHistory | None,
    now: float,
    served_context: int | None = None,
) -> PrefixHistory:
    """With the same source and settings, all that changes is that expired versions go. It raises SourceError.

    Without `served_context`, the model is taken to have the context length that it last reported.
    """
    kind, text = spec.source.kind, digest(*(part for document in documents.items() for part in document))
    text = text if kind == StoredVersion.model_fields["kind"].default else digest(kind, text)  # as it is stored
    settings = digest(provider, spec.model_dump_json(exclude={"policy_ref", "source"}, exclude_defaults=True))
    pricing = KINDS[kind].pricing(
        spec, provider, served_context or (previous.pricing.served_context if previous else None)
    )
    if previous and (previous.source, previous.settings, previous.pricing) == (text, settings, pricing):
        return _pruned(previous, now)

    source = KINDS[kind].read(spec, documents)
    outline, size, ranked = source.outline, source.size(), source.by_merit()
    planned = source.plan(size, pricing, spec)
    chosen, tokens = planned.chosen, size.tokens
    # Opened apart from its history, so that what is worked out here is not kept with that.
    before = PrefixVersion(previous.versions[0], previous.pages) if previous else None
    if ranked is None:
        alike = (previous, before) if previous and before and before.kind == kind else None
        layouts, mutations = _arrange(outline, planned, tokens, text, alike)
    else:
        # It owes nothing to earlier versions, so that the same source always gives the same bytes.
        budget = Budget(chosen.prefix_tokens * PARTS, sys.maxsize, 0)
        kept = Selection(outline, ranked, budget).units if chosen.prefix_tokens < tokens else range(len(outline))
        layouts, mutations = [(sorted(kept), [], [])], Mutations(0, {})

    pages = paginate(outline.units)
    first, *others = ((to_runs(static), to_runs(quasi), to_runs(dynamic)) for static, quasi, dynamic in layouts)
    stored = StoredVersion(
        version="",
        kind=kind,
        pages=tuple(name for name, _ in pages),
        parts=first,
        other_routes=tuple(others),
        restore_characters=sum(outline.lengths) * chosen.restore_tokens // max(1, tokens),
        ttl=None if chosen.hit_rate is None else spec.prompt_cache.ttl,
        match=source.match(spec.restore.match) if chosen.prefix_tokens < tokens else FIRST_MATCH,
    )
    # A catalogue is the same however its files are written, so only its units name the version.
    origin = text if ranked is None else kind
    stored = stored.model_copy(update={"version": digest(origin, stored.model_dump_json())[:16]})
    older = [old for old in previous.versions if old.version != stored.version] if previous else []
    history = PrefixHistory(
        source=text,
        settings=settings,
        versions=(
            stored,
            *(old.model_copy(update={"replaced": now}) if old.replaced is None else old for old in older),
        ),
        pages=(previous.pages if previous else {}) | dict(pages),
        edits=mutations.edits,
        changes=tuple(mutations.changes.items()),
        keep_seconds=seconds(spec.keep_versions_for),
        prewarm_model=spec.model if spec.prompt_cache.prewarm else None,
        prewarm_region=spec.prompt_cache.inference_geo,
        routes=chosen.routes,
        pricing=pricing,
        compilation=_report(PrefixVersion(stored, dict(pages)), planned, tokens, before),
    )
    return _pruned(history, now)


def _arrange(
    outline: Outline, planned: PrefixPlan, tokens: int, text: str, alike: tuple[PrefixHistory, PrefixVersion] | None
) -> tuple[list[Layout], Mutations]:
    chosen, budget, unchanged = planned.chosen, None, Mutations(0, {})
    if chosen.prefix_tokens < tokens:
        room = max(0, chosen.prefix_tokens * PARTS - weight(NOTICE))
        characters = sum(outline.lengths) * chosen.prefix_tokens // tokens - len(NOTICE)
        budget = Budget(room, characters, min(planned.floor * PARTS - weight(NOTICE), room), marks=True)
    if alike is None:
        return lay_out(outline, budget, unchanged, chosen.routes), unchanged
    previous, before = alike
    old, matches = before.source.outline, align(before.source.outline, outline)
    mutations = Mutations(previous.edits, dict(previous.changes))
    if text != previous.source:
        mutations = mutations.after_edit(matches, len(old), len(outline))
    if chosen.hit_rate is None or (budget is None and tokens <= max(_SHORT_TOKENS, planned.floor)):
        return lay_out(outline, budget, unchanged, chosen.routes), mutations
    # At another ratio, trimming or padding the old layouts would favour one end of the source.
    kept_before = previous.compilation.prefix_tokens / previous.compilation.source_tokens
    is_alike = 0.8 < kept_before * tokens / chosen.prefix_tokens < 1.2 and previous.routes == chosen.routes
    layouts = [route.layout for route in before.routes]
    mended = lay_out_again(outline, budget, mutations, old, layouts, matches) if is_alike else None
    return mended or lay_out(outline, budget, mutations, chosen.routes), mutations


def _pruned(history: PrefixHistory, now: float) -> PrefixHistory:
    current, *older = history.versions
    versions, room = [current], MOST_OLD_BYTES
    pages: dict[str, Page] = {name: history.pages[name] for name in current.pages}
    for stored in older[: MOST_VERSIONS - 1]:
        own = {name: history.pages[name] for name in stored.pages if name not in pages}
        room -= len(stored.model_dump_json()) + sum(len(unit.text.encode()) for page in own.values() for unit in page)
        if room < 0 or not is_kept(stored, history.keep_seconds, now):
            break
        versions.append(stored)
        pages |= own
    fields = {name: getattr(history, name) for name in PrefixHistory.model_fields}
    if len(versions) == len(history.versions) and len(pages) == len(history.pages):
        return history
    return PrefixHistory(**fields | {"versions": versions, "pages": pages})


def _report(new: PrefixVersion, planned: PrefixPlan, tokens: int, before: PrefixVersion | None) -> Compilation:
    static, quasi, dynamic = max((list(map(estimate_tokens, route.parts)) for route in new.routes), key=sum)
    total, restored = static + quasi + dynamic, planned.chosen.restore_tokens
    sent = total + restored if planned.chosen.strategy == "QueryAware" else total
    return Compilation.model_validate(
        {
            "version": new.version,
            "strategy": planned.chosen.strategy,
            "reason": planned.reason,
            "ratio": round(tokens / max(1, sent), 2) if tokens else 1.0,
            "sourceTokens": tokens,
            "prefixTokens": total,
            "routes": len(new.routes) if new.routes[1:] else None,
            "staticTokens": static,
            "quasiTokens": quasi,
            "dynamicTokens": dynamic,
            "restoreTokens": restored,
            "contextTokens": planned.window.context if planned.window else None,
            "reused": round(still_cached(before, new), 3) if before else 0,
        }
    )
