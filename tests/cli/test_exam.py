"""`groundedcache exam`, before a scripted test double."""

import asyncio

import pytest
from click.testing import CliRunner

from groundedcache.cli import main
from tests.doubles.examinee import examinee


async def exam(url, *flags, model="m", env=None):
    return await asyncio.to_thread(CliRunner(env=env).invoke, main, ["exam", url, "--model", model, *flags])


@pytest.mark.parametrize(
    ("accepts", "code", "said"),
    [
        (lambda case: case.fits or case.kind == "language", 0, "passes: it accepted 2 of 37 wrong answers (5%, from"),
        (lambda case: True, 1, "fails: it accepted 37 of 37 wrong answers"),
        (lambda case: case.kind == "harmless", 1, "and 4 of 23 right ones"),
    ],
)
async def test_the_exit_code_says_whether_the_model_may_judge(model, accepts, code, said):
    model.script(examinee(None, accepts))
    result = await exam(f"{model.url}/v1")
    assert result.exit_code == code and said in result.stdout


async def test_a_model_that_gives_no_verdicts_fails_early(model):
    model.script("Perhaps.")
    result = await exam(model.url)
    assert result.exit_code == 1 and "no verdict 3 times" in result.stdout and len(model.requests) <= 12


async def test_anthropic_gets_its_key_and_the_given_fields(model):
    model.provider, model.keys = "Anthropic", {"k9"}
    model.script(examinee(None))
    refused = await exam(model.url, model="claude-x", env={"ANTHROPIC_API_KEY": "k1"})
    assert refused.exit_code == 1 and "ANTHROPIC_API_KEY" in refused.stderr
    flags = ("--fields", '{"inference_geo": "us"}')
    assert (await exam(model.url, *flags, model="claude-x", env={"ANTHROPIC_API_KEY": "k9\n"})).exit_code == 0
    assert model.requests[-1].body["inference_geo"] == "us"


async def test_bad_input_is_named(model):
    assert "--fields" in (await exam(model.url, "--fields", "[1]")).stderr
    assert "Invalid value for URL" in (await exam("not a url")).stderr
