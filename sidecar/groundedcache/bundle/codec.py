"""A bundle travels as files that are sized for ConfigMaps.

There are `SLOTS` ConfigMaps, all projected into one folder. Slot 0 holds the index and the first part, so most bundles
are one write. Further parts go to slots that the bundle in force does not use, and slot 0 is written last. Whenever the
writer stops, the folder therefore holds one whole bundle: the old or the new.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from groundedcache.bundle import features
from groundedcache.bundle.model import Bundle
from groundedcache.domain.digest import digest
from groundedcache.domain.fault import Fault

FORMAT = 1
SLOTS = 32
INDEX = "index.json"
PART_BYTES = 1_000_000
MAX_PACKED_BYTES = PART_BYTES * SLOTS // 2
MAX_UNPACKED_BYTES = 96 * 2**20


class BundleError(Exception):
    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.fault = Fault(reason, message)


class NewerBundleError(BundleError):
    """The bundle was written by a later release. It must not be overwritten."""


class _Header(BaseModel):
    format: int


class Index(_Header):
    digest: str
    """This names the bundle, and `GetStatus` reports it."""
    features: list[str]
    parts: dict[int, str]
    """This maps each slot to the digest of its part, in the order that the parts join."""


@dataclass(frozen=True)
class Packed:
    digest: str
    slots: dict[int, dict[str, bytes]]
    """The slots are written in this order. Slots that are left out may be deleted afterwards."""

    @property
    def files(self) -> dict[str, bytes]:
        return {name: data for files in self.slots.values() for name, data in files.items()}


def part_name(slot: int) -> str:
    return f"part-{slot:02}"


def bundle_digest(bundle: Bundle) -> str:
    return digest(_json(bundle))


def pack(bundle: Bundle, in_force: Index | None = None) -> Packed:
    """Spreads a bundle over the slots that `in_force` leaves free."""
    plain = _json(bundle)
    data = zlib.compress(plain)
    if len(data) > MAX_PACKED_BYTES or len(plain) > MAX_UNPACKED_BYTES:
        raise BundleError(
            "BundleTooLarge",
            f"the corpus and prefixes come to {len(plain):,} bytes, {len(data):,} compressed; "
            f"the limits are {MAX_UNPACKED_BYTES:,} and {MAX_PACKED_BYTES:,}",
        )
    free = [slot for slot in range(SLOTS) if slot == 0 or not in_force or slot not in in_force.parts]
    parts = {slot: data[at : at + PART_BYTES] for slot, at in zip(free, range(0, len(data), PART_BYTES), strict=False)}
    index = Index(
        format=FORMAT,
        digest=digest(plain),
        features=features.needed(bundle),
        parts={slot: digest(part) for slot, part in parts.items()},
    )
    slots = {slot: {part_name(slot): part} for slot, part in reversed(parts.items())}
    slots[0][INDEX] = index.model_dump_json().encode()
    return Packed(index.digest, slots)


def read_index(data: bytes) -> Index:
    try:
        found = _Header.model_validate_json(data).format
        if found > FORMAT:
            raise NewerBundleError("BundleTooNew", f"the bundle has format {found}, and this release reads {FORMAT}")
        return Index.model_validate_json(data)
    except ValidationError as error:
        raise BundleError("BundleInvalid", f"{INDEX} is damaged: {_first(error)}") from error


def unpack(index: Index, files: Mapping[str, bytes]) -> Bundle:
    if lacking := sorted(set(index.features) - features.known()):
        raise BundleError("FeatureMissing", f"this sidecar lacks {', '.join(lacking)}; raise spec.sidecar.revision")
    for slot, expected in index.parts.items():
        if digest(files.get(part_name(slot), b"")) != expected:
            raise BundleError("BundleIncomplete", f"{part_name(slot)} is missing or does not match {INDEX}")
    data = b"".join(files[part_name(slot)] for slot in index.parts)
    try:
        return Bundle.model_validate_json(zlib.decompressobj().decompress(data, MAX_UNPACKED_BYTES), extra="ignore")
    except zlib.error as error:
        raise BundleError("BundleInvalid", f"the bundle does not decompress: {error}") from error
    except ValidationError as error:
        raise BundleError("BundleInvalid", f"this release cannot read the bundle: {_first(error)}") from error


def _json(bundle: Bundle) -> bytes:
    return bundle.model_dump_json(by_alias=True).encode()


def _first(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))} {first['msg']}".strip()
