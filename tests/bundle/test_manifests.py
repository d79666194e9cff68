"""Manifests and corpus files as people save them."""

import base64
import json

import pytest
import yaml

from groundedcache.bundle.build import build
from groundedcache.bundle.manifests import ManifestError, read_manifests

TEXT = """\
apiVersion: groundedcache.io/v1alpha1
kind: GroundedCachePolicy
metadata: {name: chat}
spec:
  upstream: {url: "http://vllm:8000"}
  corpus: {configMaps: [rules]}
---
apiVersion: groundedcache.io/v1alpha1
kind: CapcPrefix
metadata: {name: docs}
spec:
  policyRef: {name: chat}
  source: {configMaps: [rules]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: rules}
data:
  rules.md: |
    # 返品
    Tents may be returned.
"""
CORPUS = {"rules/rules.md": "# 返品\nTents may be returned.\n"}
DOCUMENTS = list(yaml.safe_load_all(TEXT))


def built(data, name="all.yaml", previous=None):
    found = read_manifests({name: data.encode() if isinstance(data, str) else data})
    return build(found.policy, found.prefixes, found.config_maps, previous or {}, now=0)


def with_config_map(**fields):
    return yaml.safe_dump_all([*DOCUMENTS[:2], {**DOCUMENTS[2], "data": None, **fields}])


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        f"---\n# Comments only.\n---\n{TEXT}---\n",
        f"{TEXT}  empty.md:\n  blank.md: ' '\n",
        f"{TEXT}---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: vllm}}\n",
        TEXT.replace("  corpus:", "  gates:\n  corpus:"),
        yaml.safe_dump({"apiVersion": "v1", "kind": "List", "items": DOCUMENTS}),
        with_config_map(data={"rules.md": "\ufeff# 返品\r\nTents may be returned.\r\n"}),
        with_config_map(
            binaryData={"rules.md": base64.b64encode(CORPUS["rules/rules.md"].encode("utf-8-sig")).decode()}
        ),
    ],
)
def test_however_it_was_saved_the_bundle_is_the_same(saved):
    result = built(saved)
    assert result == built(TEXT)
    assert result.bundle.corpus == CORPUS


def test_json_with_escaped_emoji():
    items = [*DOCUMENTS[:2], {**DOCUMENTS[2], "data": {"a": "Tents ⛺🙂"}}]
    assert built(json.dumps({"kind": "List", "items": items}), "all.json").bundle.corpus == {"rules/a": "Tents ⛺🙂"}


def test_a_date_is_text():
    assert built(f"{TEXT}  updated: 2026-01-05\n").bundle.corpus["rules/updated"] == "2026-01-05"


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("", "exactly one GroundedCachePolicy is needed, and there are 0"),
        (TEXT.replace("  corpus", "\tcorpus"), "line 6"),
        (TEXT.replace("corpus:", "korpus:"), 'unknown field "spec.korpus"'),
        (TEXT.replace("v1alpha1", "v2", 1), 'no matches for kind "GroundedCachePolicy"'),
        (TEXT.replace("CapcPrefix", "CAPCPrefix"), 'no matches for kind "CAPCPrefix"'),
        (TEXT.replace("policyRef: {name: chat}", "policyRef: {name: shat}"), "spec.policyRef.name is shat"),
        (TEXT.replace("metadata: {name: docs}", "metadata: {}"), "metadata.name: Required value"),
        (f"{TEXT}  count: 5\n", 'the ConfigMap "rules" is invalid: data.count'),
        (f"{TEXT}---\njust words\n", "document 4 is not a Kubernetes resource"),
        (TEXT.encode("shift_jis"), "UTF-8"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(saved, cause):
    with pytest.raises(ManifestError) as caught:
        built(saved)
    assert "all.yaml" in str(caught.value)
    assert cause in str(caught.value)


@pytest.mark.parametrize("content", [b"%PDF-1.7\n\xe2\xe3", "text".encode("utf-16"), b"a\0b"])
def test_content_that_is_not_text_is_named_and_the_last_good_prefix_stays(content):
    good = built(TEXT).bundle
    saved = with_config_map(data=DOCUMENTS[2]["data"], binaryData={"scan.pdf": base64.b64encode(content).decode()})
    result = built(saved, previous=good.prefixes)
    assert result.bundle == good
    assert result.corpus_faults == (result.prefix_faults["docs"],)
    assert result.corpus_faults[0].message == "key scan.pdf of ConfigMap rules is not UTF-8 text"


def test_a_selector_takes_config_maps_in_order_of_name():
    def labelled(name, **labels):
        return {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": name, "labels": labels},
            "data": {"k": "x"},
        }

    policy = {
        **DOCUMENTS[0],
        "spec": {**DOCUMENTS[0]["spec"], "corpus": {"selector": {"matchLabels": {"docs": "shop"}}}},
    }
    maps = [
        labelled("b", docs="shop", more="1"),
        labelled("c", docs="other"),
        labelled("a", docs="shop"),
        labelled("d"),
    ]
    assert list(built(yaml.safe_dump_all([policy, *maps])).bundle.corpus) == ["a/k", "b/k"]
