"""Kills the embedded store with SIGKILL at random moments while it writes, and checks each time what is left.

python -m benchmarks.store_kills [--rounds 50]
"""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter

from tests.store.crash import crash, inspect


async def main(rounds):
    rng, last, faults = random.Random(0), -1, Counter()
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(rounds):
            last = await crash(folder, last + 1, rng.uniform(0, 1))
            faults.update(await inspect(folder, last))
    print(f"{rounds} kills in {last + 1} puts, and the store opened after each: {dict(faults)}")
    return faults.total()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    sys.exit(bool(asyncio.run(main(parser.parse_args().rounds))))
