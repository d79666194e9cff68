import json
from pathlib import Path

import pytest
import yaml

from groundedcache.prefix.sources.kind import SourceError
from tests.prefix.agent_samples import code_base
from tests.prefix.samples import compiled

EXAMPLES = Path(__file__).parents[2] / "examples"
FILES = code_base()
GRAPH = json.loads(FILES["graph.json"])


def compiled_graph(files=FILES, tokens=300, **fields):
    fields = {"source": {"kind": "Graph", "configMaps": ["code"]}, "compression": {"skeletonTokens": tokens}, **fields}
    return compiled({f"code/{key}": text for key, text in files.items()}, **fields)


def example(name):
    config_map, resource = yaml.safe_load_all((EXAMPLES / name).read_text("utf-8"))
    return config_map["data"], resource["spec"]


def test_the_tools_example_compiles():
    files, spec = example("tools.yaml")
    assert list(compiled(files, **spec).current.catalogue.tools) == ["find_order", "refund_order"]


def test_graphifys_own_output_gives_methods_summaries_edges_and_source():
    files, spec = example("graph.yaml")
    text = compiled(files, **spec).current.text
    assert "- Order.total()\n  The goods and their postage.\n  calls: postage()\n" in text
    assert '<reference name="shop/prices.py">\nLine 1: postage()\ndef postage(grams):' in text
    restored = compiled_graph(files, 64, restore={"budget": 1}).current.restore("Order.total")
    assert all(line in restored for line in ("return self.pence + postage(self.grams)", "return 350 if"))


@pytest.mark.parametrize("tokens", [64, 300, 900])
def test_the_skeleton_keeps_to_its_budget_with_the_best_connected_first(tokens):
    history = compiled_graph(tokens=tokens)
    assert 0.8 * tokens < history.report().prefix_tokens <= tokens
    assert "- booking_fee()" in history.current.text
    assert "def " not in history.current.text


@pytest.mark.parametrize(("model", "tokens"), [("claude-sonnet-5", 2000), ("claude-sonnet-4-6", 4375)])
@pytest.mark.slow
def test_with_no_budget_the_skeleton_stays_out_of_a_size_that_misses(model, tokens):
    nodes = [{"id": f"n{n}", "label": f"concept number {n}"} for n in range(6000)]
    history = compiled_graph({"graph.json": json.dumps({"nodes": nodes})}, None, provider="Anthropic", model=model)
    assert history.report().prefix_tokens == pytest.approx(tokens, abs=20)


def test_a_question_gets_the_definition_and_its_neighbour():
    restored = compiled_graph(restore={"budget": 0.04}).current.restore("What does export_recipe do?")
    assert 'def export_recipe(weight):\n    """Runs export recipe for the customer."""\n    journal' in restored
    assert "def recipe_fee(weight):" in restored
    assert restored.count("def ") <= 5


def test_a_class_named_like_a_word_does_not_crowd_out_the_answer():
    text = 'class URL:\n    """' + "Has many parts. " * 200 + '"""\n\ndef add_slash(url):\n    return url + "/"\n'
    place = {"file_type": "code", "source_file": "urls.py"}
    nodes = [
        {"id": "url", "label": "URL", "source_location": "L1", **place},
        {"id": "slash", "label": "add_slash()", "source_location": "L4", **place},
    ]
    version = compiled_graph(FILES | {"urls.py": text, "more.graph.json": json.dumps({"nodes": nodes})}).current
    assert "def add_slash" in version.restore("Why does my URL get a slash?")
    assert "class URL" in version.restore("What is a URL?")


def test_an_edit_inside_a_function_changes_the_version_but_not_the_cached_bytes():
    before, after = (compiled_graph(code_base(fee)).current for fee in (7, 9))
    assert before.version != after.version
    assert before.text == after.text
    assert "return 9 * weight" in after.restore("parcel_fee")


@pytest.mark.parametrize("slash", ["__", "-", "_", None])
def test_the_same_graph_gives_the_same_bytes_however_it_is_split_or_its_keys_are_spelled(slash):
    files = {key.replace("shop.", f"shop{slash}" if slash else ""): text for key, text in FILES.items()}
    files["graph.json"] = json.dumps({"nodes": GRAPH["nodes"][::-1]})
    files["edges.graph.json"] = json.dumps({"edges": GRAPH["links"][::-1]})
    assert compiled_graph(files).current.version == compiled_graph().current.version


def test_without_its_files_a_graph_restores_what_it_knows_of_a_node():
    restored = compiled_graph({"graph.json": FILES["graph.json"]}).current.restore("export_recipe")
    assert "- export_recipe()\n  Runs export recipe for the customer.\n  calls: recipe_fee()" in restored


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"graph.json": '{"nodes": [\n}'}, "code/graph.json, line 2, column 1"),
        ({"graph.json": "[]"}, "code/graph.json at $ must be"),
        ({"graph.json": '{"nodes": {}}'}, "code/graph.json at $.nodes must be"),
        ({"graph.json": '{"nodes": [{"id": "a"}, {"label": "b"}]}'}, "code/graph.json at $.nodes[1].id must be"),
        ({"graph.json": '{"nodes": [{"id": "a"}], "links": [{"source": "a"}]}'}, "$.links[0].target must be"),
        ({"a.py": "pass"}, "no key's name ends in graph.json"),
        (FILES | {"shop.parcel.py": "pass\n"}, "code/shop.parcel.py, line 1: the graph has parcel_fee() here"),
    ],
)
def test_a_bad_graph_is_refused_with_its_key_and_the_place(files, place):
    with pytest.raises(SourceError) as caught:
        compiled_graph(files)
    assert caught.value.reason == "GraphInvalid"
    assert place in str(caught.value)
