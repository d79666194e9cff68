import pytest
import yaml
from click import ClickException

from groundedcache.cli.cluster import Cluster


def kubeconfig(tmp_path, current=None, **user):
    fields = {
        "clusters": [{"name": "c", "cluster": {"server": "http://127.0.0.1:1"}}],
        "users": [{"name": "ann", "user": {"token": "t", **user}}, {"name": "bo", "user": {"token": "u"}}],
        "contexts": [
            {"name": "shop", "context": {"cluster": "c", "user": "ann", "namespace": "retail"}},
            {"name": "plain", "context": {"cluster": "c", "user": "bo"}},
        ],
    }
    (tmp_path / "config").write_text(yaml.dump(fields | ({} if current is None else {"current-context": current})))
    return tmp_path / "config"


@pytest.mark.parametrize("current", [None, "", "plain", "deleted"])
def test_a_named_context_is_used_whatever_the_current_one_is(tmp_path, current):
    assert Cluster("chat", None, "shop", kubeconfig(tmp_path, current)).namespace == "retail"


def test_with_no_context_at_all_it_asks_for_one(tmp_path):
    with pytest.raises(ClickException, match="give --context"):
        Cluster("chat", None, None, kubeconfig(tmp_path))


@pytest.mark.parametrize("user", [{"as": "viewer"}, {"as-groups": ["viewers"]}])
def test_a_context_that_impersonates_never_acts_with_the_users_own_rights(tmp_path, user):
    file = kubeconfig(tmp_path, "shop", **user)
    with pytest.raises(ClickException, match="ann impersonates"):
        Cluster("chat", None, None, file)
    assert Cluster("chat", None, "plain", file).namespace == "default"
