"""With no cluster, this loader does the operator's part: it compiles manifest files, and keeps the history."""

import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from groundedcache.bundle import packs
from groundedcache.bundle.build import build
from groundedcache.bundle.codec import bundle_digest
from groundedcache.bundle.manifests import ManifestError, read_manifests
from groundedcache.domain.fault import Fault
from groundedcache.domain.secrets import Secrets
from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.pricing import assumption
from groundedcache.state.loading import Loaded, read_secret, secret_paths
from groundedcache.telemetry import tracing

log = logging.getLogger(__name__)

MAX_FILE_BYTES = 64 * 2**20
HISTORY_FILE, HISTORY_FORMAT = "prefixes.json", 1


class _Histories(BaseModel):
    format: int = Field(le=HISTORY_FORMAT)
    prefixes: dict[str, PrefixHistory]


def saved_histories(data_dir: Path) -> dict[str, PrefixHistory]:
    return _Histories.model_validate_json((data_dir / HISTORY_FILE).read_bytes()).prefixes


class ManifestFiles:
    def __init__(self, files: Sequence[Path], secret_dir: Path | None, data_dir: Path) -> None:
        self._files, self._secret_dir = files, secret_dir
        self._history_file = data_dir / HISTORY_FILE
        self._histories, self._may_save = self._read_histories()
        self._good = Loaded()
        self._served: Mapping[str, int] = {}

    @property
    def paths(self) -> list[Path]:
        return [*manifest_paths(self._files), *secret_paths(self._secret_dir)]

    def plan_for(self, served: Mapping[str, int]) -> bool:
        is_news = bool(served) and served != self._served
        self._served = served
        return is_news

    def load(self) -> Loaded:
        try:
            self._good = self._compile()
        except ManifestError as error:
            return replace(self._good, faults=(Fault("ManifestInvalid", str(error)),))
        return self._good

    def _compile(self) -> Loaded:
        try:
            manifests = read_manifests({str(path): read_limited(path) for path in manifest_paths(self._files)})
            secret = read_secret(self._secret_dir)
        except (OSError, ValueError) as error:
            raise ManifestError(str(error)) from error
        with tracing.span("compile bundle"):
            built = build(
                manifests.policy, manifests.prefixes, manifests.config_maps, self._histories, time.time(), self._served
            )
        if torn := next((f for f in built.corpus_faults if f.reason in (packs.INCOMPLETE, packs.INVALID)), None):
            raise ManifestError(f"the corpus: {torn.message}")
        if built.bundle.prefixes != self._histories:
            self._histories = built.bundle.prefixes
            self._save_histories()
        faults = [Fault(fault.reason, f"the corpus: {fault.message}") for fault in built.corpus_faults]
        provider = manifests.policy.spec.upstream.provider
        guesses = (
            (name, assumption(provider, p.model, p.planner)) for name, p in manifests.prefixes.items() if p.model
        )
        faults += [
            Fault(f.reason, f"CapcPrefix {n}: {f.message}") for n, f in (*built.prefix_faults.items(), *guesses) if f
        ]
        return Loaded(built.bundle, bundle_digest(built.bundle), Secrets.of(manifests.secret | secret), tuple(faults))

    def _read_histories(self) -> tuple[dict[str, PrefixHistory], bool]:
        """Also says whether the file may be written. One that cannot be read may be a later release's."""
        try:
            return saved_histories(self._history_file.parent), True
        except FileNotFoundError:
            return {}, True
        except (OSError, ValidationError):
            log.warning("%s is damaged or from a later release, so it is neither used nor written", self._history_file)
            return {}, False

    def _save_histories(self) -> None:
        if not self._may_save:
            return
        draft = self._history_file.with_suffix(".draft")
        try:
            draft.write_text(
                _Histories(format=HISTORY_FORMAT, prefixes=self._histories).model_dump_json(by_alias=True), "utf-8"
            )
            draft.replace(self._history_file)
        except OSError as error:
            log.warning("the prefixes' history was not saved: %s", error)


def manifest_paths(files: Sequence[Path]) -> list[Path]:
    """A folder stands for the manifests in it, as with kubectl."""
    return [
        path
        for named in files
        for path in (sorted(named.glob("[!.]*")) if named.is_dir() else [named])
        if path == named or path.suffix in (".yaml", ".yml", ".json")
    ]


def read_limited(path: Path) -> bytes:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ManifestError(f"{path} is larger than {MAX_FILE_BYTES // 2**20} MiB")
    return path.read_bytes()
