"""A double of a model that searches before it answers, and the questions that an agent puts to it."""

import json
import re
from itertools import count

from tests.doubles.responses_server import ResponsesServer

RETRIEVERS = {"retrievers": [{"name": "search_handbook"}]}
PATIENT = {"verifierBudget": "1m"}
"""So that a busy machine turns no hit into a miss."""
PERMITS = ("parking.md", "A parking permit costs 40 euros a year and is sold at the front desk.")
OTHERS = [
    ("canteen.md", "The canteen serves soup from noon."),
    ("post.md", "Letters are collected at four."),
    ("pets.md", "Dogs wait outside the building."),
    ("keys.md", "Spare keys hang in the caretaker's office."),
]
ASKED, REWORDED = "How much does a parking permit cost?", "What is the price of a parking permit?"
STORY = [
    ("another question", "When is the canteen open?", OTHERS, ["miss", "miss"]),
    ("first", ASKED, [PERMITS, *OTHERS[:3]], ["miss", "miss"]),
    ("retyped", "how much does a parking permit cost", [PERMITS, *OTHERS[:3]], ["hit", "hit"]),
    ("reworded, with the chunks in another order", REWORDED, [PERMITS, *OTHERS[2::-1]], ["miss", "hit"]),
    ("after an edit", ASKED, [(PERMITS[0], PERMITS[1].replace("40", "55")), *OTHERS[:3]], ["hit", "miss"]),
]
"""Each step's question, what its search finds, and the outcomes of the turn that searches and the turn that answers."""


class SearchingModel(ResponsesServer):
    _searches = count()

    async def _answer(self, request, seen):
        if found := re.search(r"source: \w+\.md\\n([^\\\"]+)", json.dumps(seen.body)):
            self.script(found[1])
        else:
            self.script(
                "", tool_call={"name": "search_handbook", "arguments": {"query": f"try {next(self._searches)}"}}
            )
        return await super()._answer(request, seen)
