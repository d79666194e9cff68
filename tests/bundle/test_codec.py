import json
import random
import zlib

import pytest

from groundedcache.bundle import codec, features
from groundedcache.bundle.codec import INDEX, BundleError, NewerBundleError, pack, read_index, unpack
from groundedcache.bundle.model import Bundle
from groundedcache.domain.digest import digest

SPEC = {"upstream": {"url": "http://vllm:8000"}, "gates": {"evidenceOverlap": 0.7}}


def bundle(size=0, seed=0):
    """Its corpus compresses to about `size` bytes."""
    return Bundle(namespace="shop", name="chat", spec=SPEC, corpus={"a/b": random.Random(seed).randbytes(size).hex()})


def opened(files):
    return unpack(read_index(files[INDEX]), files)


def from_a_later_operator(change, **index):
    plain = json.loads(bundle().model_dump_json(by_alias=True))
    change(plain)
    part = zlib.compress(json.dumps(plain).encode())
    index = {"format": 1, "digest": "d", "features": [], "parts": {"0": digest(part)}, **index}
    return {INDEX: json.dumps(index).encode(), "part-00": part}


@pytest.mark.slow
def test_wherever_the_writer_stops_the_folder_holds_a_whole_bundle():
    folder = pack(in_force := bundle(2_500_000)).files
    for seed in (1, 2):
        new = bundle(3_000_000, seed)
        packed = pack(new, read_index(folder[INDEX]))
        assert len(packed.slots) == 4
        for files in packed.slots.values():
            assert opened(folder) == in_force
            assert sum(map(len, files.values())) < 2**20
            folder |= files
        assert opened(folder) == (in_force := new)


def test_a_bundle_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(codec, "MAX_PACKED_BYTES", 5000)
    with pytest.raises(BundleError, match="the limits are") as caught:
        pack(bundle(10_000))
    assert caught.value.fault.reason == "BundleTooLarge"


def test_a_bundle_lists_the_settings_that_the_user_wrote():
    listed = read_index(pack(bundle()).files[INDEX]).features
    assert listed == ["spec.gates", "spec.gates.evidenceOverlap", "spec.upstream", "spec.upstream.url"]


def test_an_old_sidecar_ignores_new_fields_that_nobody_set():
    def add(plain):
        plain["novelty"] = plain["spec"]["novelty"] = plain["spec"]["gates"]["novelty"] = 1

    assert opened(from_a_later_operator(add)) == bundle()


def test_an_old_sidecar_names_the_feature_that_it_lacks():
    with pytest.raises(BundleError, match=r"lacks spec\.gates\.novelty; raise spec\.sidecar\.revision"):
        opened(from_a_later_operator(lambda plain: None, features=["spec.gates.novelty"]))


def test_a_newer_format_is_refused():
    with pytest.raises(NewerBundleError, match="format 2"):
        read_index(b'{"format": 2}')


@pytest.mark.parametrize(
    ("damage", "reason"),
    [({INDEX: b"{"}, "BundleInvalid"), ({INDEX: b"\xff"}, "BundleInvalid"), ({"part-00": b""}, "BundleIncomplete")],
)
def test_damage_is_named(damage, reason):
    with pytest.raises(BundleError) as caught:
        opened(pack(bundle()).files | damage)
    assert caught.value.fault.reason == reason


def test_a_sidecar_from_before_templates_refuses_them(monkeypatch):
    sent = Bundle(namespace="shop", name="chat", spec=SPEC | {"evidence": {"templates": [{"user": "{chunks}"}]}})
    files = pack(sent).files
    assert opened(files) == sent
    older = frozenset(name for name in features.known() if "templates" not in name)
    monkeypatch.setattr(features, "known", lambda: older)
    with pytest.raises(BundleError, match=r"lacks spec\.evidence\.templates") as caught:
        opened(files)
    assert caught.value.fault.reason == "FeatureMissing"
