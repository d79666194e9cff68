import pytest

from groundedcache_operator.names import CONFIG_MAP
from groundedcache_operator.triggers import concerned
from tests.operator.objects import policy, prefix, workload
from tests.packing import packed, write
from tests.prefix.samples import manual

FILES = {f"plant/{n}.md": manual(seed=n) for n in range(10)}


@pytest.mark.parametrize("source", [{"configMaps": ["docs"]}, {"selector": {"matchLabels": {"team": "help"}}}])
@pytest.mark.slow
async def test_a_pack_comes_into_force_only_when_all_of_it_is_applied(cluster, operator, tmp_path, source):
    def pack(files):
        return packed(write(tmp_path, files), "--namespace=team", "--label=team=help").values()

    def served():
        bundle = operator.states["chat"].memory.delivered.bundle
        return bundle.corpus, bundle.prefixes["handbook"].report().version

    handbook = prefix()
    handbook["spec"]["source"] = source
    for found in (workload(replicas=0), policy(corpus=source), handbook, *pack(FILES)):
        cluster.save(found)
    await operator.settle()
    before = served()
    assert before[0] == {f"docs/{path}": text for path, text in FILES.items()}

    *parts, root = pack({"plant/3.md": "The gate code is 4711.\n"})
    for found in parts:
        cluster.save(found)
        assert concerned(CONFIG_MAP, None, found, operator.shared.mirror) == {("team", "chat")}
    await operator.settle()
    assert (operator.reason(), operator.reason("handbook", "CapcPrefix"), served()) == (*["PackIncomplete"] * 2, before)

    cluster.save(root)
    await operator.settle()
    corpus, version = served()
    assert (corpus["docs/plant/3.md"], operator.reason()) == ("The gate code is 4711.\n", "ScaledToZero")
    assert version != before[1]
