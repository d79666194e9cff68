"""The requests that the tests send: a question about a locker code, with evidence that holds it."""

FILLER = [
    "Lockers are on the ground floor, beside the bicycle racks.",
    "Reception is open from eight in the morning until six.",
    "Lost property is kept for ninety days.",
    "Visitors must wear a badge inside the building.",
]


def fact(name, code):
    return f"The locker code for {name} is {code}."


def question(name):
    return f"What is the locker code for {name}?"


def chat(asked, evidence, **fields):
    sources = "\n".join(f'<source id="{n}">{text}</source>' for n, text in enumerate(evidence, 1))
    system = {"role": "system", "content": f"Use the sources.\n<context>\n{sources}\n</context>"}
    return {"model": "m", "messages": [system, {"role": "user", "content": asked}], **fields}


def rag(name="Alice", code=4711, asked=None, **fields):
    return chat(asked or question(name), [fact(name, code), *FILLER], **fields)


def query(name="Alice", code=4711, asked=None, version="1"):
    """The same for gRPC."""
    chunks = [{"text": fact(name, code), "source": f"lockers/{name}", "version": version}]
    return {"model": "m", "question": asked or question(name), "evidence": chunks + [{"text": t} for t in FILLER]}
