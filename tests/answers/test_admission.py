from contextlib import ExitStack

import pytest

from groundedcache.answers.local_models import LONGEST_SCORING_SECONDS, MOST_SCORING, Admission
from groundedcache.background import OverloadedError


def test_scoring_is_refused_past_a_count_and_admitted_again_afterwards():
    admission = Admission(lambda: 0)
    with ExitStack() as held:
        for _ in range(MOST_SCORING):
            held.enter_context(admission.permit())
        with pytest.raises(OverloadedError):
            held.enter_context(admission.permit())
    with admission.permit():
        assert not admission.is_idle


def test_scoring_is_refused_while_one_request_is_slow():
    times = iter([0, 2 * LONGEST_SCORING_SECONDS])
    admission = Admission(lambda: next(times))
    with admission.permit(), pytest.raises(OverloadedError), admission.permit():
        pass
    assert admission.is_idle
