"""The chart, without a cluster. Tests that render it need helm on PATH."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest
import yaml
from prometheus_client import REGISTRY

from groundedcache.domain.secrets import Secrets
from groundedcache.server.exposition import families
from groundedcache.telemetry.stats import Stats
from groundedcache.v1.cache_pb2 import GetStatusResponse
from groundedcache_operator.chart_values import ChartValues
from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.monitoring import Conditions
from groundedcache_operator.names import PORTS, STORE_LABEL

CHART = Path(__file__).parents[2] / "charts/groundedcache"
EVERYTHING = {
    "operator": {"replicas": 2},
    "qdrant": {"enabled": True, "apiKeySecret": "qdrant"},
    "otel": {"endpoint": "http://collector:4318", "env": {"OTEL_TRACES_SAMPLER_ARG": 0.1}},
    "monitoring": {name: {"enabled": True} for name in ("podMonitor", "alerts", "dashboard")} | {"labels": {"a": "b"}},
    "networkPolicy": {"enabled": True, "namespaces": ["team"]},
    "sidecar": {"imagePullSecrets": [{"name": "registry"}], "resources": {"limits": {"cpu": 2}}},
}
_SUFFIXES = {"counter": ["_total"], "gauge": [""], "histogram": ["_bucket", "_sum", "_count"]}


def render(values):
    helm = shutil.which("helm") or pytest.skip("helm is not on PATH")
    command = [helm, "template", "cache", CHART, "--namespace=ops", "--kube-version=1.29.0", "--values=-"]
    return subprocess.run(command, input=json.dumps(values), capture_output=True, text=True, check=True).stdout


def objects(values, kind=None):
    found = filter(None, yaml.safe_load_all(render(values)))
    return [each for each in found if kind in (None, each["kind"])]


def test_alerts_and_the_dashboard_name_real_metrics():
    exposed = [*families(GetStatusResponse(), Stats(), {}), *REGISTRY.collect(), *Conditions(Mirror()).collect()]
    real = {family.name + suffix for family in exposed for suffix in _SUFFIXES.get(family.type, [])}
    for file in ("alerts.yaml", "dashboard.json"):
        named = set(re.findall(r"\bgroundedcache_\w+", (CHART / "files" / file).read_text()))
        assert named
        assert named - real == set()


def test_the_schema_takes_the_defaults_and_refuses_a_typo():
    schema = json.loads((CHART / "values.schema.json").read_text())
    values = yaml.safe_load((CHART / "values.yaml").read_text())
    jsonschema.validate(values, schema)
    with pytest.raises(jsonschema.ValidationError, match="enable"):
        jsonschema.validate(values | {"qdrant": {"enable": True}}, schema)


def test_two_renders_are_the_same():
    assert render(EVERYTHING) == render(EVERYTHING)


@pytest.mark.parametrize("values", [{}, {"runAsUser": None, "namespaced": True}, EVERYTHING])
def test_the_operator_can_read_its_settings(values):
    (deployment,) = objects(values, "Deployment")
    settings = ChartValues.model_validate_json(deployment["spec"]["template"]["spec"]["containers"][0]["args"][1])
    assert settings.run_as_user == values.get("runAsUser", 65532)
    assert bool(settings.qdrant) == bool(settings.lease) == (values is EVERYTHING)
    assert settings.qdrant_size == ("20Gi" if settings.qdrant else None)
    assert settings.managed_qdrant.image.startswith("qdrant/qdrant:")


@pytest.mark.parametrize("dry_run", [True, False])
@pytest.mark.slow
def test_the_right_to_create_pods_goes_with_the_dry_run(dry_run):
    values = {"operator": {"dryRunPods": dry_run}, "namespaced": True}
    (role,), (deployment,) = objects(values, "Role"), objects(values, "Deployment")
    settings = ChartValues.model_validate_json(deployment["spec"]["template"]["spec"]["containers"][0]["args"][1])
    may_create = any("pods" in rule["resources"] and "create" in rule["verbs"] for rule in role["rules"])
    assert may_create == settings.dry_run_pods == dry_run


def test_qdrant_is_told_to_listen_on_both_ip_families():
    (qdrant,) = objects(EVERYTHING, "StatefulSet")
    (container,) = qdrant["spec"]["template"]["spec"]["containers"]
    assert {"name": "QDRANT__SERVICE__HOST", "value": "::"} in container["env"]


def qdrant_container(**values):
    (qdrant,) = objects({"qdrant": EVERYTHING["qdrant"] | values}, "StatefulSet")
    return qdrant["spec"]["template"]["spec"]["containers"][0]


@pytest.mark.parametrize(("storage", "quota"), [({}, None), ({"maxUsedPercent": 80}, "80")])
def test_qdrants_quota_on_the_whole_filesystem_is_off_unless_it_is_set(storage, quota):
    env = {each["name"]: each.get("value") for each in qdrant_container(storage=storage)["env"]}
    assert env.get("QDRANT__STORAGE__QUOTAS__MAX_DISK_USAGE_PERCENT") == quota
    assert env.get("QDRANT__STORAGE__QUOTAS__ENABLED") == (quota and "true")


def test_qdrant_is_not_rendered_without_a_key():
    with pytest.raises(subprocess.CalledProcessError) as refused:
        render({"qdrant": {"enabled": True}})
    assert "kubectl -n ops create secret generic" in refused.value.stderr


@pytest.mark.parametrize("stored", ["k3y", "k3y\n", " k3y \r\n", "a $b `c` \\d *\n", "\n", ""])
@pytest.mark.slow
def test_qdrant_demands_the_key_that_the_sidecars_send_and_never_starts_without_one(tmp_path, stored):
    entrypoint = tmp_path / "entrypoint.sh"
    entrypoint.write_text('#!/bin/sh\nprintf "<%s>" "$QDRANT__SERVICE__API_KEY"')
    entrypoint.chmod(0o755)
    environment = {"PATH": os.defpath, "QDRANT__SERVICE__API_KEY": stored}
    ran = subprocess.run(qdrant_container()["command"], cwd=tmp_path, env=environment, capture_output=True, text=True)
    sent = Secrets.of({"qdrant-api-key": stored}).qdrant_key
    assert (ran.returncode, ran.stdout) == ((0, f"<{sent}>") if sent else (1, ""))


def test_a_one_namespace_install_has_nothing_cluster_wide():
    values = EVERYTHING | {"namespaced": True, "crds": {"install": False}, "networkPolicy": {"enabled": True}}
    assert {found["metadata"].get("namespace") for found in objects(values)} == {"ops"}


def test_the_network_policy_and_the_pod_monitor_name_the_sidecars_ports():
    policy, store = (
        found for found in objects(EVERYTHING, "NetworkPolicy") if found["metadata"]["namespace"] == "team"
    )
    assert store["spec"]["podSelector"]["matchExpressions"][0]["key"] == STORE_LABEL
    assert [port["port"] for rule in policy["spec"]["ingress"] for port in rule["ports"]] == list(PORTS.values())
    monitors = objects(EVERYTHING, "PodMonitor")
    assert [monitor["spec"]["podMetricsEndpoints"][0]["port"] for monitor in monitors] == ["metrics", "gc-admin"]
    assert all(monitor["metadata"]["labels"]["a"] == "b" for monitor in monitors)
