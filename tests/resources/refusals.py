"""Invalid policy specs with the API server's words for them. e2e/ checks these words against a real API server."""

URL = {"upstream": {"url": "http://model:8000"}}

REFUSALS = [
    ({}, "spec: Invalid value: targetRef or upstream.url is required"),
    ({"targetRef": {"kind": "Deployment"}}, "spec.targetRef.name: Required value"),
    ({**URL, "gatez": {}}, 'unknown field "spec.gatez"'),
    (
        {**URL, "mode": "enforce"},
        'spec.mode: Unsupported value: "enforce": supported values: "Enforce", "Shadow", "Disabled"',
    ),
    (
        {**URL, "gates": {"querySimilarity": 1.5}},
        "spec.gates.querySimilarity: Invalid value: 1.5: "
        "spec.gates.querySimilarity in body should be less than or equal to 1",
    ),
    ({**URL, "epoch": -1}, "spec.epoch: Invalid value: -1: spec.epoch in body should be greater than or equal to 0"),
    (
        {**URL, "maxEntries": 200_000_000},
        "spec.maxEntries: Invalid value: 200000000: spec.maxEntries in body should be less than or equal to 100000000",
    ),
    (
        {**URL, "epoch": "3"},
        'spec.epoch: Invalid value: "string": spec.epoch in body must be of type integer: "string"',
    ),
    ({**URL, "ttl": 60}, 'spec.ttl: Invalid value: "integer": spec.ttl in body must be of type string: "integer"'),
    (
        {**URL, "gates": "Safe"},
        'spec.gates: Invalid value: "string": spec.gates in body must be of type object: "string"',
    ),
    (
        {**URL, "ttl": "a day"},
        """spec.ttl: Invalid value: "a day": spec.ttl in body should match '^([0-9]+(ms|s|m|h|d))+$'""",
    ),
    ({"targetRef": {"name": "a" * 254}}, "spec.targetRef.name: Too long: may not be more than 253 bytes"),
    ({**URL, "corpus": {"topK": 3}}, "spec.corpus: Invalid value: configMaps or selector is required"),
    (
        {**URL, "corpus": {"configMaps": ["a"] * 257}},
        "spec.corpus.configMaps: Too many: 257: must have at most 256 items",
    ),
    (
        {**URL, "corpus": {"selector": {"matchLabels": {}}}},
        "spec.corpus.selector.matchLabels: Invalid value: 0: "
        "spec.corpus.selector.matchLabels in body should have at least 1 properties",
    ),
    (
        {**URL, "evidence": {"markers": [{"start": ""}]}},
        'spec.evidence.markers[0].start: Invalid value: "": '
        "spec.evidence.markers[0].start in body should be at least 1 chars long",
    ),
]
