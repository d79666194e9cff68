"""CPU time and peak memory of compiling sources of several sizes, each in a new process, on generated text."""

import random
import resource
import time
from concurrent.futures import ProcessPoolExecutor

import click

from benchmarks.prefix_common import compiled


def generated(shape, size):
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghijklmnoprstuw", k=chance.randint(2, 9))) for _ in range(20_000)]

    def sentence():
        return " ".join(chance.choices(words, k=chance.randint(8, 30))).capitalize() + "."

    piece = {
        "prose": lambda: f"## {chance.choice(words)}\n\n{' '.join(sentence() for _ in range(12))}\n\n",
        "table": lambda: f"| {chance.choice(words)} | {chance.choice(words)} | {chance.randrange(10**6)} |\n",
        "one-line": lambda: chance.choice(words),
        "short-lines": lambda: f"- {chance.choice(words)}\n",
    }[shape]
    parts, length = ["| a | b | c |\n| - | - | - |\n"], 0
    while length < size:
        parts.append(piece())
        length += len(parts[-1])
    return "".join(parts)


def measure(shape, mebibytes):
    text = generated(shape, int(mebibytes * 2**20))
    marks = [time.process_time()]
    history = compiled(text)
    marks.append(time.process_time())
    history = compiled(f"{text}\n\nOne more sentence.", previous=history)
    marks.append(time.process_time())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    history.current.prepare()
    marks.append(time.process_time())
    history.current.restore(text[len(text) // 2 :][:80])
    marks.append(time.process_time())
    first, edit, index, restore = (marks[at + 1] - marks[at] for at in range(4))
    compiling = f"{first:.1f} s | {edit:.1f} s | {peak:.0f} MiB"
    return f"| {shape} | {mebibytes:g} | {compiling} | {index:.1f} s | {restore * 1000:.0f} ms |"


@click.command(help=__doc__)
@click.argument("shapes", nargs=-1, required=True, type=click.Choice(["prose", "table", "one-line", "short-lines"]))
@click.option("--mebibytes", multiple=True, type=float, default=[0.5, 1, 10])
def main(shapes, mebibytes):
    print(f"| Text | MiB | Compile | After an edit | Peak memory | Index | Restore |\n|{' --- |' * 7}")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for shape in shapes:
            for size in mebibytes:
                print(pool.submit(measure, shape, size).result(), flush=True)


if __name__ == "__main__":
    main()
