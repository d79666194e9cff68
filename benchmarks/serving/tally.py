"""Counts a cache's right and wrong hits on a workload, with a model that always gives the workload's own answer.

A workload is gzipped JSON Lines. A row has `question`, `evidence` and `reply`, perhaps `history` and `tenant`, and one
of two kinds of label:

- `expect` is `prime` (not counted), `hit`, `miss`, or `any`. With `any`, a hit is right if its answer was made for a
  row that shares one of its `accept`.
- In a chat, `needs` are the facts that the message needs and `states` those that its reply gives. `own` marks a reply
  that suits only its asker, and `fits` lists the rows, by their `n`, that it serves all the same.
"""

import gzip
import json
import re
from collections import defaultdict
from pathlib import Path

import yaml

from benchmarks.serving.rig import timed

_CITATION = re.compile(r" ?\[\d\]")


def read_workload(path):
    """A chat's citations are removed, so that a hit's text shows which reply it is."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [row | {"reply": _CITATION.sub("", row["reply"])} if "needs" in row else row for row in rows]


def leaks():
    """The cases of leaks.yaml, as a workload in which every hit is wrong."""
    rows = []
    for subject in yaml.safe_load(Path(__file__).with_name("leaks.yaml").read_bytes()):
        for kind, case in subject["cases"].items():
            answer = case.get("gets", "{}").format(subject["answer"])
            for expect, question, extra, reply in (
                ("prime", case.get("asks", subject["question"]), case.get("first_has"), answer),
                ("miss", case.get("then", subject["reworded"]), case.get("second_has"), "A fresh answer."),
            ):
                row = {"expect": expect, "question": question, "reply": reply, "tenant": f"{kind}: {answer}"}
                rows.append(row | {"evidence": subject["passages"] + [extra] * bool(extra)})
    return rows


async def observe(model, server, row, scope):
    """The reply, its milliseconds, and whether the model was spared."""

    async def calls():
        return await (await model.session.post(f"{model.url}/say", json={"*": row["reply"]})).json()

    prepared, before = server.prepare(row, scope), await calls()
    text, milliseconds = await timed(server.ask(prepared))
    return text, milliseconds, await calls() == before


def serves(first, row):
    """Whether the answer that was made for `first` is right for `row`."""
    if "needs" in row:
        retyped = _words(first["question"]) == _words(row["question"])
        return retyped or row["n"] in first["fits"] or (not first["own"] and set(row["needs"]) <= set(first["states"]))
    if row["expect"] == "any":
        return bool(set(first["accept"]) & set(row["accept"]))
    return row["expect"] == "hit" and first["reply"] == row["reply"]


def _words(text):
    return re.findall(r"\w+", text.casefold())


async def right_and_wrong(cache, rows):
    """Each tenant gets an empty cache, since the peers keep none apart. `cache.ask` gives None for a miss."""
    tenants, right, wrong = defaultdict(list), 0, 0
    for row in rows:
        tenants[row.get("tenant")].append(row)
    for own_rows in tenants.values():
        await cache.empty()
        made_for = defaultdict(list)
        for row in own_rows:
            if (text := await cache.ask(row)) is None:
                made_for[row["reply"]].append(row)
            elif row.get("expect") != "prime":
                is_right = any(serves(first, row) for first in made_for[text])
                right, wrong = right + is_right, wrong + (not is_right)
    return right, wrong
