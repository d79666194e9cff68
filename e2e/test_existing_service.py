"""A Service that apps already use, sent through the sidecar and back, as docs/connecting.md has it."""

import json

from e2e import manifests
from e2e.cluster import eventually
from e2e.pods import lockers
from e2e.test_examples import example


def test_a_service_goes_through_the_sidecar_and_back_with_no_restart_or_lost_request(space, app):
    space.apply(manifests.vllm(), manifests.policy())
    space.wait()
    space.rolled_out()
    space.apply(*(each for each in example("vllm-gpu.yaml") if each["kind"] == "Service"))
    host, lives = space.host("vllm"), space.lives()
    app.answers(host)

    def outcome_becomes(wanted):
        def reached():
            reply = app.chat(host, lockers.rag(), headers={"connection": "close"})
            assert reply.status == 200, reply.text
            return reply.outcome == wanted

        eventually(reached)

    outcome_becomes(None)
    space.apply(*example("existing-service.yaml"))
    outcome_becomes("hit")
    assert app.chat(host, {"prompt": "Hi"}, route="/tokenize").json()["count"] == 2
    assert "admin route" in app.chat(host, {}, route="/v1/load_lora_adapter").text

    for n in range(25):
        reply = app.chat(host, {**lockers.rag(), "user": f"u{n}"})
    assert reply.reason == "no-entry; differs=field:user"
    assert "spec.scope.ignoreFields" in space.wait("RequestsDiffer", kind="LosingHits")["message"]
    assert space.status()["traffic"]["passedThrough"]["POST /tokenize"] == 1
    eventually(lambda: "RequestsDiffer" in space.events("chat"))

    back = [{"op": "replace", "path": "/spec/ports/0/targetPort", "value": 8000}]
    space.kubectl("patch", "service/vllm", "--type=json", "-p", json.dumps(back))
    outcome_becomes(None)
    assert space.lives() == lives


def test_the_api_server_refuses_to_ignore_a_credential_or_to_open_an_admin_route(space):
    for spec, cause in (
        ({"scope": {"ignoreHeaders": ["X-Api-Key"]}}, "named like a credential"),
        ({"scope": {"ignoreFields": ["model"]}}, "cannot list the model"),
        ({"routes": {"passThrough": ["POST /sleep"]}}, "cannot open an admin route"),
    ):
        assert cause in space.apply(manifests.policy(**spec), check=False).stderr
    allowed = {
        "scope": {"ignoreHeaders": ["x-call"], "ignoreFields": ["user"]},
        "routes": {"passThrough": ["GET /a/*"]},
    }
    space.apply(manifests.policy(**allowed), verb=("apply", "--dry-run=server"))
