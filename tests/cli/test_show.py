import json
import re
import sys

import pytest
import yaml

from groundedcache.cli.show.command import _write
from tests.harness import policy, prefix
from tests.packing import packed, run, write
from tests.prefix.agent_samples import catalogue
from tests.prefix.samples import manual

OPEN = "We open at {} on every working day, and the gate by the road stays open until the last shift has left."
FILES = {"plant/manual.md": manual(), "hours.html": f"<h1>Hours</h1><p>{OPEN.format('nine')}</p>"}
QUESTION = "Who checks the part marked p0x31x6?"
EDIT = {
    "hours.html": f"<h1>Hours</h1><p>{OPEN.format('ten')}</p>",
    "plant/manual.md": manual().replace("p0x31x6", "z9"),
}


@pytest.mark.slow
async def test_what_is_shown_is_what_the_model_is_sent(serve, model, tmp_path):
    folder = write(tmp_path / "docs", FILES | {"plant/manual.md": manual(130)})
    cache = await serve(*packed(folder).values(), prefix("shown", ["docs"]))
    body = {"model": "m", "messages": [{"role": "user", "content": QUESTION}]}
    reply = await cache.ask(body, headers={"x-groundedcache-prefix": "shown"})
    system, turn = (message["content"] for message in model.requests[0].body["messages"])
    assert "p0x31x6 is" in system + turn
    for origin in ([folder], ["-f", cache.manifests], ["--data-dir", cache.data_dir]):
        shown = run("show", *origin, "--ask", QUESTION)
        assert shown.stdout == f"{turn}\n\n"
        assert reply.headers["x-groundedcache-prefix-version"] in shown.stderr
        assert run("show", *origin, *re.search(r"--route \d", shown.stderr)[0].split()).stdout == system
    assert "route 1 of 8" in run("show", folder).stderr
    assert "this prefix has 2" in run("show", folder, "--routes=2", "--route=3", fails=True).stderr


def test_an_edit_is_shown_by_document_with_where_each_sentence_goes(tmp_path):
    shown = run(
        "show", write(tmp_path / "docs", EDIT), "--before", write(tmp_path / "old", FILES), "--routes=1", "--ratio=4"
    )
    lines = shown.stdout.splitlines()
    assert lines[:3] == ["docs/hours.html", f"  - prefix   {OPEN.format('nine')}", f"  + prefix   {OPEN.format('ten')}"]
    assert re.fullmatch(r"docs/plant/manual.md\n  - restore .* p0x31x6 .*\n  \+ \w+ .* z9 .*", "\n".join(lines[3:6]))
    assert re.search(r"the first \d% of the prefix is unchanged", shown.stderr)
    routed = run("show", tmp_path / "docs", "--before", tmp_path / "old", "--routes=8").stderr
    assert re.search(r"\d of 8 routes are unchanged, and \d+% of their text stays cached", routed)
    assert "Nothing changed" in run("show", tmp_path / "docs", "--before", tmp_path / "docs").stderr


def test_a_pack_can_be_piped_in_and_is_fitted_to_a_context(tmp_path):
    (tmp_path / "chat.yaml").write_text(yaml.dump_all([policy("http://model"), prefix("docs", ["docs"])]))
    piped = run("pack", write(tmp_path / "docs", FILES)).stdout
    shown = run("show", "-f", tmp_path / "chat.yaml", "-f", "-", "--context-tokens=1024", input=piped)
    assert "cut to fit the model's context of 1,024" in shown.stderr
    assert "ConfigMapNotFound" in run("show", "-f", tmp_path / "chat.yaml", fails=True).stderr
    assert "--ratio is for documents" in run("show", "-f", tmp_path / "chat.yaml", "--ratio=2", fails=True).stderr


def test_what_status_would_say_is_said(tmp_path):
    said = run("show", write(tmp_path, FILES), "--model=claude-next", "--ratio=1", "--context-tokens=2048").stderr
    assert "ContextTooSmall" in said
    assert "no prices for claude-next" in said


def test_a_catalogue_is_shown_as_its_tools(tmp_path):
    write(tmp_path, {"tools.json": json.dumps(catalogue())})
    lines = run("show", tmp_path / "tools.json", "--kind=Tools").stdout.splitlines()
    assert {json.loads(line)["name"] for line in lines} == {tool["name"] for tool in catalogue()}


def test_a_document_cannot_command_the_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    _write("Hello\x1b[2J\nthere\n")
    assert capsys.readouterr().out == "Hello\\x1b[2J\nthere\n"
