"""The compatibility check can fail, and only when it should."""

import copy

import pytest

from scripts.compatibility import breaks, surface

SPEC = "GroundedCachePolicy/v1alpha1.spec"


@pytest.fixture(scope="module")
def released():
    return surface()


def after(released, path, change):
    node = changed = copy.deepcopy(released)
    for name in path.split("."):
        node = node["properties"][name]
    change(node)
    return list(breaks(released, changed, ""))


@pytest.mark.parametrize(
    ("path", "change", "complaint"),
    [
        (SPEC, lambda node: node["properties"].pop("ttl"), ".ttl was removed"),
        (SPEC, lambda node: node.update(required=["ttl"]), ": ttl became required"),
        (f"{SPEC}.mode", lambda node: node["enum"].remove("Shadow"), ": a value is no longer allowed"),
        (f"{SPEC}.epoch", lambda node: node.update(type="string"), ": type changed"),
        (f"{SPEC}.maxEntries", lambda node: node.update(maximum=10), ": maximum fell"),
        (f"{SPEC}.evidence.markers", lambda node: node["items"]["properties"].pop("end"), "[].end was removed"),
        ("commands.serve", lambda node: node["properties"].pop("--data-dir"), ".--data-dir was removed"),
        ("values", lambda node: node["properties"].pop("image"), ".image was removed"),
    ],
)
def test_a_break_is_named(released, path, change, complaint):
    assert after(released, path, change) == [path + complaint]


@pytest.mark.parametrize(
    ("path", "change"),
    [
        (SPEC, lambda node: node["properties"].update(novelty={"type": "string"})),
        (f"{SPEC}.mode", lambda node: node["enum"].append("Novel")),
        (f"{SPEC}.maxEntries", lambda node: node.pop("maximum")),
    ],
)
def test_an_addition_is_no_break(released, path, change):
    assert after(released, path, change) == []
