import pytest
from pydantic import ValidationError

from groundedcache.resources.errors import describe
from groundedcache.resources.policy import PolicySpec
from tests.resources.refusals import REFUSALS, URL


@pytest.mark.parametrize(("spec", "words"), REFUSALS)
def test_a_refusal_has_the_api_servers_words(spec, words):
    with pytest.raises(ValidationError) as refusal:
        PolicySpec.model_validate(spec)
    assert describe(refusal.value) == [words]


def test_a_key_with_no_value_counts_as_absent():
    assert PolicySpec.model_validate({**URL, "gates": None, "ttl": None}) == PolicySpec.model_validate(URL)


def test_a_whole_number_is_a_quantity_and_a_share():
    spec = {**URL, "sidecar": {"resources": {"limits": {"cpu": 2}}}, "audit": {"sampleRate": 1}}
    policy = PolicySpec.model_validate(spec)
    assert (policy.sidecar.resources.limits.cpu, policy.audit.sample_rate) == ("2", 1)
    assert PolicySpec.model_validate_json(policy.model_dump_json(by_alias=True)) == policy
