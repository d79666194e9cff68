"""Scripts a test double to sit the judge's exam by its labels, so that a test can go on to what a judge does."""

import json

from groundedcache.answers.gates.exam import cases
from tests.harness import eventually


def case_in(body):
    """The exam's case that a request of any protocol holds, or None."""
    text = json.dumps(body)
    return next((c for c in cases() if all(json.dumps(part)[1:-1] + '"' in text for part in (c.prompt, c.check))), None)


def examinee(otherwise, accepts=lambda case: case.fits):
    return lambda body: ("Yes" if accepts(case) else "No") if (case := case_in(body)) else otherwise


async def sit_exam(cache, model, answer, appeal, accepts=lambda case: case.fits):
    """`appeal()` sends what makes the sidecar want a judge, and the model says `answer` to it. Gives the result."""

    async def results():
        return (await cache.status()).exams

    before = len(await results())
    model.script(examinee(answer, accepts))
    await appeal()

    async def result():
        return (found := await results())[before:] and found[-1]

    found = await eventually(result)
    model.script(answer)
    return found
