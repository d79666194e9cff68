"""A folder as ConfigMaps, and back."""

import json
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from groundedcache.bundle.packs import pack_documents
from groundedcache.cli.pack.output import as_yaml
from tests.harness import config_map, prefix
from tests.packing import packed, read, run, write
from tests.prefix.samples import manual

LARGE = {f"plant {n % 3}/manual-{n}.md": manual(seed=n) for n in range(30)} | {"all.md": manual(600, seed=99)}


def texts(manifests, **source):
    found = read(manifests, **source)
    assert not found.faults
    return {name.removeprefix("docs/"): text for name, text in found.texts.items()}


def annotation_bytes(manifest):
    """With the copy that `kubectl apply` adds, in JSON as Go writes it."""
    copy = re.sub("[<>&\u2028\u2029]", "u" * 6, json.dumps(manifest, ensure_ascii=False, separators=(",", ":")))
    notes = manifest["metadata"]["annotations"] | {"kubectl.kubernetes.io/last-applied-configuration": copy}
    return sum(len((key + value).encode()) for key, value in notes.items())


@pytest.mark.parametrize(
    "files",
    [
        LARGE,
        {"signs.txt": '<a> & "b"\\\n' * 60_000},
        {"one line.txt": "返品は14日以内。" * 50_000},
        {f"{'長い名前/' * 12}{n}.md": "Short.\n" for n in range(900)},
    ],
    ids=["prose", "escaped signs", "one line", "many long paths"],
)
@pytest.mark.slow
def test_every_config_map_is_within_kubectl_applys_limits_and_nothing_is_lost(tmp_path, files):
    manifests = packed(write(tmp_path, files)).values()
    assert len(manifests) > 2
    assert max(map(annotation_bytes, manifests)) < 240 * 1024
    assert all(re.fullmatch(r"(?!\.\.)[-._a-zA-Z0-9]{1,253}", key) for m in manifests for key in m.get("data", ()))
    assert texts(manifests) == files


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.text("ab_/. #é-", min_size=1, max_size=6),
        st.text(st.sampled_from("a \t\n#:-.|'\"\\\x1b\x85\u2028\ufeffé😀"), max_size=12).filter(str.strip),
        max_size=8,
    )
)
@pytest.mark.slow
def test_any_path_and_text_survive_the_yaml(files):
    written = "---\n".join(
        as_yaml("docs", name, part, None, {}) for name, part in pack_documents("docs", files).items()
    )
    assert texts(yaml.load_all(written, yaml.CSafeLoader)) == files


@pytest.mark.parametrize(
    "edit",
    [
        {"plant 1/manual-4.md": LARGE["plant 1/manual-4.md"] + "The gate code is 4711.\n"},
        {"a new page.md": "The gate code is 4711.\n"},
        {"all.md": "The gate code is 4711.\n" + LARGE["all.md"]},
    ],
)
@pytest.mark.slow
def test_an_edit_changes_one_part_and_the_root(tmp_path, edit):
    before, after = packed(write(tmp_path, LARGE)), packed(write(tmp_path, edit))
    changed = [name for name in after if after[name] != before.get(name)]
    assert (len(changed), changed[-1]) == (2, "docs")


@pytest.mark.parametrize("source", [{"configMaps": ["docs"]}, {"selector": {"matchLabels": {"team": "help"}}}])
@pytest.mark.slow
def test_parts_that_kubectl_leaves_behind_are_not_read(tmp_path, source):
    before = packed(write(tmp_path / "old", LARGE), "-l", "team=help")
    after = packed(write(tmp_path / "new", {"a.md": "All that is left.\n"}), "-l", "team=help")
    assert texts((before | after).values(), **source) == {"a.md": "All that is left.\n"}


def test_naming_every_part_reads_the_pack_once(tmp_path):
    manifests = packed(write(tmp_path, LARGE))
    assert texts(manifests.values(), configMaps=list(manifests)) == LARGE


@pytest.mark.slow
def test_a_pack_that_is_half_applied_damaged_or_newer_is_not_read(tmp_path):
    before, after = packed(write(tmp_path, LARGE)), packed(write(tmp_path, {"b.md": "New.\n"}))
    root, part = after["docs"], next(iter(after))

    def noted(found, **notes):
        notes = found["metadata"]["annotations"] | {f"groundedcache.io/{key}": value for key, value in notes.items()}
        return after | {found["metadata"]["name"]: found | {"metadata": found["metadata"] | {"annotations": notes}}}

    for manifests, reason in [
        (after | {"docs": before["docs"]}, "PackIncomplete"),
        ({name: found for name, found in after.items() if name != part}, "PackIncomplete"),
        (noted(root, format="2"), "PackInvalid"),
        (noted(after[part], paths="[1]"), "PackInvalid"),
    ]:
        found = read(manifests.values())
        assert (found.texts, [fault.reason for fault in found.faults]) == ({}, [reason])


def test_the_first_format_opens_whole():
    sample = (Path(__file__).parents[2] / "formats" / "pack-1.yaml").read_bytes()
    assert texts(yaml.safe_load_all(sample)) == {
        "guide/返品 #2.md": "返品は14日以内にできます。\n",
        "hours.html": "# Hours\n\nWe open at <nine>.\n",
        "long.txt": "The first half.\nThe second half.\n",
    }


@pytest.mark.slow
def test_a_folder_for_git_follows_the_documents_and_spares_other_files(tmp_path):
    out = write(tmp_path / "out", {"docs-policy.yaml": "kind: Mine\n"})
    run("pack", write(tmp_path / "old", LARGE), "--name=docs", "-o", out)
    assert " 0 written" in run("pack", tmp_path / "old", "--name=docs", "-o", out).stderr
    run("pack", write(tmp_path / "new", {"a.md": "Hello.\n"}), "--name=docs", "-o", out)
    assert sorted(path.name for path in out.iterdir()) == ["docs-policy.yaml", "docs.yaml"]
    assert (
        "is not part of this pack" in run("pack", tmp_path / "new", "--name=docs-policy", "-o", out, fails=True).stderr
    )
    assert (out / "docs-policy.yaml").read_text() == "kind: Mine\n"


@pytest.mark.slow
async def test_one_pack_serves_a_prefix_and_a_corpus_under_its_paths(serve, model, tmp_path):
    files = {"staff/gate codes.md": "The gate code is 4711.\n", "staff/rules.txt": manual(2, seed=1), "m.md": manual()}
    manifests = packed(write(tmp_path, files)).values()
    kept = prefix("docs", ["docs"], compression={"ratio": 10, "keep": {"documents": ["staff/rules.txt"]}})
    cache = await serve(*manifests, kept, corpus={"configMaps": ["docs"], "topK": 1})
    body = {"model": "m", "messages": [{"role": "user", "content": "What is the gate code?"}]}
    await cache.ask(body)
    await cache.ask(body, headers={"x-groundedcache-prefix": "docs"})
    retrieved, prefixed = (request.body["messages"][0]["content"] for request in model.requests)
    assert "docs/staff/gate codes.md" in retrieved
    assert "4711" in retrieved
    assert f'<reference name="docs/staff/rules.txt">\n{files["staff/rules.txt"].strip()}' in prefixed


async def test_html_in_a_config_map_is_read_as_a_page(serve, model):
    page = "<!DOCTYPE html><style>p{color:red}</style><script>track()</script><h1>Hours</h1><p>We open at 9 &amp; 14."
    pages = config_map("site", {"hours.html": page[15:], "saved": page, "notes.md": "Write <b>bold</b> so."})
    cache = await serve(pages, prefix("site", ["site"]), corpus={"configMaps": ["site"]})
    body = {"model": "m", "messages": [{"role": "user", "content": "When do you open?"}]}
    await cache.ask(body, headers={"x-groundedcache-prefix": "site"})
    system, turn = (message["content"] for message in model.requests[0].body["messages"])
    assert system.count("# Hours\n\nWe open at 9 & 14.") == 2
    assert "<b>bold</b>" in system
    assert "We open at 9" in turn
    assert not re.search("track|color", system + turn)
