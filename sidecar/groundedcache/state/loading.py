"""A loader reads what the sidecar is told to do. The one here reads the volumes that the operator mounts."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from groundedcache.bundle.codec import INDEX, SLOTS, BundleError, part_name, read_index, unpack
from groundedcache.bundle.model import Bundle
from groundedcache.domain.fault import Fault
from groundedcache.domain.secrets import KEYS, Secrets


@dataclass(frozen=True)
class Loaded:
    bundle: Bundle | None = None
    digest: str = ""
    secrets: Secrets = Secrets()  # noqa: RUF009 (frozen)
    faults: tuple[Fault, ...] = ()


class Loader(Protocol):
    @property
    def paths(self) -> list[Path]:
        """A change to any of these files calls for another `load`."""

    def plan_for(self, served: Mapping[str, int]) -> bool:
        """Takes the models' context lengths, and says whether they call for another `load`."""

    def load(self) -> Loaded:
        """It blocks. What cannot be read is a fault, beside the last good bundle."""


class Mounted:
    def __init__(self, bundle_dir: Path, secret_dir: Path | None) -> None:
        self._bundle_dir, self._secret_dir = bundle_dir, secret_dir
        self._good = Loaded()
        self.paths = [bundle_dir / name for name in (INDEX, *map(part_name, range(SLOTS)))] + secret_paths(secret_dir)

    def plan_for(self, served: Mapping[str, int]) -> bool:
        """The operator does the planning, and learns them from the sidecar's status."""
        return False

    def load(self) -> Loaded:
        faults = []
        try:
            self._good = replace(self._good, secrets=Secrets.of(read_secret(self._secret_dir)))
        except (OSError, ValueError) as error:
            faults.append(Fault("SecretInvalid", f"the Secret cannot be read as text: {type(error).__name__}"))
        try:
            self._good = self._with_bundle()
        except BundleError as error:
            faults.append(error.fault)
        except OSError as error:
            faults.append(Fault("BundleIncomplete", str(error)))
        return replace(self._good, faults=tuple(faults))

    def _with_bundle(self) -> Loaded:
        if not (self._bundle_dir / INDEX).exists():  # The policy was deleted, and its ConfigMaps with it.
            return replace(self._good, bundle=None, digest="")
        index = read_index((self._bundle_dir / INDEX).read_bytes())
        if index.digest == self._good.digest:
            return self._good
        parts = {name: (self._bundle_dir / name).read_bytes() for name in map(part_name, index.parts)}
        return replace(self._good, bundle=unpack(index, parts), digest=index.digest)


def stamps(paths: Iterable[Path]) -> list[tuple[Path, int, int, int]]:
    """The result differs after a write, a rename over a file, or kubelet's switch of a volume's link."""
    found = []
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            found.append((path, status.st_ino, status.st_ctime_ns, status.st_size))
    return found


def secret_paths(folder: Path | None) -> list[Path]:
    return [folder / key for key in KEYS] if folder else []


def read_secret(folder: Path | None) -> dict[str, str]:
    """Raises OSError, or ValueError for a key that is not text."""
    return {path.name: path.read_text("utf-8-sig") for path in secret_paths(folder) if path.exists()}
