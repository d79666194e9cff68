from groundedcache.domain.origin import Origin
from groundedcache.domain.usage import Usage
from groundedcache.telemetry.stats import Balance


def test_hits_pay_for_the_checks_before_they_count_as_savings():
    balance, answer = Balance(), Origin(Usage(100, 20), 2.0)
    balance.checked(Origin(Usage(150, 1), 0.5))
    left = [balance.hit(answer, served=True) for _ in range(3)]
    assert [(each.input_tokens, each.output_tokens) for each in left] == [(0, 19), (50, 20), (100, 20)]
    assert sum(each.milliseconds for each in left) == 5500


def test_a_hit_that_shadow_mode_held_back_is_the_models_work_only_once():
    balance, answer = Balance(), Origin(Usage(100, 20), 2.0)
    balance.answered(answer)
    balance.hit(answer, served=False)
    balance.answered(answer)
    report = balance.report()
    assert (report.saved.tokens, report.unaided.tokens, report.unaided.seconds) == (120, 240, 4)
