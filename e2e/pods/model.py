"""The scripted model server, set to answer from its prompt, so that a stale or foreign answer shows. No model runs."""

import argparse
import asyncio
import json
import re
import signal

from model_server import ModelServer


def answer(body):
    asked = re.findall(r"code for (\w+)\?", json.dumps(body["messages"][-1]))
    found = asked and re.search(rf"The locker code for {asked[-1]} is \d+\.", json.dumps(body))
    return found.group() if found else "I do not know."


async def main(options):
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with ModelServer(options.provider, host="0.0.0.0", port=options.port) as model:
        model.script(answer, pace=options.pace)
        await stop.wait()


parser = argparse.ArgumentParser()
parser.add_argument("--port", type=int, default=8000)
parser.add_argument("--provider", default="vLLM")
parser.add_argument("--pace", type=float, default=0)
asyncio.run(main(parser.parse_args()))
