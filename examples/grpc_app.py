"""The gRPC API, where evidence has fields of its own and every reply says what each gate found.

ADDRESS=localhost:50051 MODEL=... python examples/grpc_app.py "How soon are refunds paid?"
"""

import os
import sys

from groundedcache.client import AnswerRequest, Chunk, Query, Reason, connect

EVIDENCE = [
    Chunk(text="Refunds are paid within 14 days.", source="refunds.md", version="1"),
    Chunk(text="Orders ship from Leeds.", source="shipping.md", version="4"),
]

with connect(os.environ["ADDRESS"], token=os.getenv("API_KEY")) as cache:
    for question in sys.argv[1:]:
        query = Query(model=os.environ["MODEL"], instructions="Be brief.", question=question, evidence=EVIDENCE)
        reply = cache.Answer(AnswerRequest(query=query))
        print(reply.text)
        print(f"  {Reason.Name(reply.decision.reason)}", file=sys.stderr)
        for gate in reply.decision.gates:
            print(f"  {Reason.Name(gate.gate)}: {gate.score:.2f}, needs {gate.threshold:.2f}", file=sys.stderr)
