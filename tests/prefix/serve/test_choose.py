import time

import pytest

from groundedcache.prefix.serve.workers import PrefixError, choose
from tests.prefix.samples import compiled, manual

NOW = time.time()
OLD = compiled(manual())
NEW = compiled(manual() + "One more line.", OLD, now=NOW)
EXPIRED = compiled(manual() + "One more line.", OLD, now=0)


def test_a_conversation_keeps_its_version_and_a_new_one_gets_the_current():
    assert choose(NEW, OLD.current.version, False, NOW).version == OLD.current.version
    assert choose(NEW, None, False, NOW).version == NEW.current.version


def test_an_expired_version_is_replaced_unless_thinking_is_bound_to_it():
    with pytest.raises(PrefixError, match=f"{OLD.current.version}.*Start a new conversation"):
        choose(EXPIRED, OLD.current.version, True, NOW)
    assert choose(EXPIRED, OLD.current.version, False, NOW).version == EXPIRED.current.version
