import asyncio
import json

import pytest
import yaml
from click.testing import CliRunner

from groundedcache.cli import main
from groundedcache.cli.probe import Measurement, planner_settings
from tests.doubles.model_server import ModelServer
from tests.prefix.agent_samples import catalogue, code_base
from tests.prefix.samples import manual

SONNET = ("--model", "claude-sonnet-4-6")


def run(*words, **options):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False, **options)


@pytest.fixture
def document(tmp_path):
    path = tmp_path / "manual.md"
    path.write_text(manual(120), "utf-8-sig")
    return path


@pytest.mark.slow
def test_plan_compares_chooses_and_plots(document, tmp_path):
    result = run("plan", document, *SONNET, "--requests-per-hour", 100, "--plot", tmp_path / "plan.svg")
    assert all(word in result.stdout for word in ("Vanilla", "CacheOnly", "QueryAware", "(estimated)", "87.0%"))
    assert "Choice: CAPC" in result.stdout
    assert "<svg" in (tmp_path / "plan.svg").read_text()
    assert "Choice: QueryAware" in run("plan", document, *SONNET, "--requests-per-hour", 1).stdout


@pytest.mark.parametrize(
    ("content", "settings", "cause"),
    [
        (b"", "{}", "there are no documents"),
        ("Café".encode("cp1252"), "{}", "line 1 is not UTF-8"),
        (b"Hello", "planner: {readMultiplier: 3}", "planner.readMultiplier"),
        (b"Hello", "[", "is not YAML"),
    ],
)
def test_plan_names_the_cause_of_bad_input(tmp_path, content, settings, cause):
    (tmp_path / "a.md").write_bytes(content)
    (tmp_path / "planner.yaml").write_text(settings)
    result = run("plan", tmp_path / "a.md", "--planner", tmp_path / "planner.yaml")
    assert result.exit_code == 1
    assert cause in result.stderr


def test_plan_prices_a_catalogue_and_assumes_unmarked_caching_only_if_told(tmp_path):
    (tmp_path / "tools.json").write_text(json.dumps(catalogue()), "utf-8-sig")
    (tmp_path / "planner.yaml").write_text("implicitToolCaching: true")
    words = ("plan", "--kind", "tools", tmp_path / "tools.json", *SONNET)
    assert "Choice: CacheOnly" in run(*words).stdout
    assert "Choice: Vanilla, because the tools are" in run(*words, "--planner", tmp_path / "planner.yaml").stdout
    (tmp_path / "tools.json").write_text("[3]")
    assert "tools.json at $[0] must be" in run(*words).stderr


def test_plan_prices_a_graph_with_its_files(tmp_path):
    for key, text in code_base().items():
        (tmp_path / key).write_text(text, newline="\r\n")
    words = ("plan", "--kind", "Graph", *tmp_path.iterdir(), "--skeleton-tokens")
    printed = run(*words, 300).stdout
    assert "of which the whole skeleton is" in printed
    assert ["CAPC", "1", "300", "1,000"] in [line.split()[:4] for line in printed.splitlines()]
    assert "compression.skeletonTokens" in run(*words, 3).stderr


async def test_plan_can_ask_the_upstreams_tokenizer(document):
    async with ModelServer("Anthropic", keys={"k1"}) as model:
        words = ("plan", document, *SONNET, "--upstream", model.url)
        counted = await asyncio.to_thread(run, *words, env={"ANTHROPIC_API_KEY": "k1"})
        refused = await asyncio.to_thread(run, *words, env={"ANTHROPIC_API_KEY": "other"})
    assert "100 tokens (counted upstream)" in counted.stdout
    assert "401 (the key is taken from ANTHROPIC_API_KEY)" in refused.stderr


async def test_probe_asks_before_it_spends_and_prints_what_plan_reads(document, tmp_path):
    async with ModelServer("Anthropic") as model:
        words = ("probe", "--upstream", model.url, *SONNET, "--sizes", "2000", "--calls", 3)
        options = {"env": {"ANTHROPIC_API_KEY": "k1"}}
        declined = await asyncio.to_thread(run, *words, input="n\n", **options)
        assert "$" in declined.stderr
        assert not model.requests
        uncached = await asyncio.to_thread(run, *words, input="y\n", **options)
        assert "no call read from the cache" in uncached.stderr
        model.script("0", usage={"input_tokens": 9, "output_tokens": 1, "cache_read_input_tokens": 2000})
        cached = await asyncio.to_thread(run, *words, "--yes", **options)
    assert yaml.safe_load(cached.stdout) == {"planner": {"hitRates": []}}
    assert len({request.body["system"][0]["text"] for request in model.requests}) == 2
    (tmp_path / "planner.yaml").write_text(cached.stdout)
    assert run("plan", document, "--planner", tmp_path / "planner.yaml").exit_code == 0


def test_measurements_become_a_floor_and_tiers():
    found = [Measurement(600, (16, 16)), Measurement(1100, (1090, 0, 1090, 1090)), Measurement(4200, (4190, 4190))]
    assert planner_settings(found) == {"minimumTokens": 1100, "hitRates": [{"belowTokens": 4200, "rate": 0.75}]}
    blocks = [Measurement(tokens, (tokens // 32 * 32,)) for tokens in (118, 248, 418)]
    assert planner_settings(blocks) == {"blockTokens": 32, "hitRates": []}
