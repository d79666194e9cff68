"""Apps' prompts as functions of the question and the passages. The layouts are theirs, and the wording is not."""

import json
import zlib

from tests.protocols.prompts import chat, langchain_retriever_tool, paragraphs, text

RULE = "-" * 21
BUILT_IN, UNKNOWN = {}, {}


def app(shape):
    return lambda make: BUILT_IN.setdefault(make.__name__, (shape, make))[1]


def unknown(make):
    return UNKNOWN.setdefault(make.__name__, make)


def name(fact):
    return fact.split()[0].lower()


def score(question, fact):
    return round(0.5 + zlib.crc32((question + fact).encode()) % 4999 / 10**4, 4)


def each(facts, form, glue="", question=""):
    return glue.join(
        form.format(n=n, name=name(fact), fact=fact, score=score(question, fact)) for n, fact in enumerate(facts, 1)
    )


@app("anythingllm")
def anythingllm(question, facts):
    about = "<document_metadata>\nsourceDocument: {name}.txt\npublished: May\n</document_metadata>"
    blocks = each(facts, "[CONTEXT {n}]:\n" + about + "\n\n{fact}\n[END CONTEXT {n}]\n\n")
    return chat(f"Be kind.\nContext:\n{blocks}", question)


@app("azure-search-demo")
def azure(question, facts):
    cited = each(facts, " [{name}.pdf] ")
    return chat(f"Cite from: {cited}\nBe kind.", f"{question}\n\nSources:\n\n" + each(facts, "{name}.pdf: {fact}\n\n"))


@app("dspy")
def dspy(question, facts):
    fields = "[[ ## passages ## ]]\n" + each(facts, "[{n}] «{fact}»", "\n") + f"\n\n[[ ## question ## ]]\n{question}"
    return chat("Fill the fields.", f"{fields}\n\nBegin with `[[ ## answer ## ]]`.")


@app("kotaemon")
def kotaemon(question, facts):
    found = each(facts, "<br><b>Content from {name}.pdf (Page 4): </b> {fact} \n<br>")
    return chat("", f"Read on.\n\n{found}\nQuestion: {question}\nHelpful Answer:")


@app("librechat")
def librechat(question, facts):
    items = each(facts, "\n<contextItem>\n  <![CDATA[{fact}]]>\n</contextItem>")
    file = f"<file>\n <filename>a.pdf</filename>\n <context>{items}\n </context>\n</file>"
    return chat(f"See the <context></context> XML tags.\n\n<context>\n{file}\n</context>\nBe kind.", question)


@app("onyx")
def onyx(question, facts):
    found = each(facts, "DOCUMENT {n}: {name}\nSource: Web\nUpdated: May 1\n```\n{fact}\n```", "\n\n\n")
    return chat("", f"CONTEXT:\n{'-' * 14}\n{found}\n{'-' * 14}\n\nAnswer kindly.\n\nQUERY:\n{question}\n")


@app("semantic-kernel")
def semantic_kernel(question, facts):
    found = each(facts, "SourceDocName: {name}\nContents: {fact}\n----\n")
    return chat(f"## Additional Context\nRead on:\n{found}Be kind.\n\n", question)


@app("spring-ai")
def spring_advisor(question, facts):
    return chat("", f"{question}\n\nIt is within {RULE}\n\n{RULE}\n" + "\n".join(facts) + f"\n{RULE}\n\nBe kind.\n")


@app("spring-ai")
def spring_augmenter(question, facts):
    lines = "\n".join(facts)
    return chat("", f"Read on.\n\n{RULE}\n{lines}\n{RULE}\n\nBe kind.\n\nQuery: {question}\n\nAnswer:\n")


@app("langchain4j")
def langchain4j(question, facts):
    return chat("", f"{question}\n\nAnswer using the following information:\n{paragraphs(facts)}")


@app("n8n")
def n8n(question, facts):
    return chat(f"Be kind.\n{'-' * 16}\nContext: {paragraphs(facts)}", question)


@app("langflow")
def langflow(question, facts):
    return chat("", "\n".join(facts) + f"\n\n---\n\nUse the text above.\n\nQuestion: {question}\n\nAnswer: ")


@app("tool")
def pydantic_ai(question, facts):
    return langchain_retriever_tool(
        question, [each([f], "# {name}\nDocumentation URL:kb/{name}\n\n{fact}\n") for f in facts]
    )


@app("tool")
def vercel(question, facts):
    return langchain_retriever_tool(
        question, [json.dumps([{"name": f, "similarity": score(question, f)} for f in facts])]
    )


def then(body, content):
    return body | {"messages": [*body["messages"], {"role": "user", "content": content}]}


def onyx_results(question, facts, **style):
    about = [{"updated_at": "2026-01-05T09:00:00", "authors": ["Ann", "Bo"]}, {}]
    more = [{}, {"metadata": '{"tags": ["a"]}'}, {}]
    results = [
        {"document": n, "title": name(f), **about[len(f) % 2], "source_type": "web", "content": f, **more[len(f) % 3]}
        for n, f in enumerate(facts, 1)
    ]
    found = langchain_retriever_tool(question, [json.dumps({"results": results}, **style)])
    return then(found, "<system-reminder>\nCite by number.\n</system-reminder>")


def librechat_files(question, facts, anchor="Anchor: \\ue202turn0file{n} ({name}.pdf)\n"):
    form = "File: {name}.pdf\n" + anchor + "Relevance: {score}\nContent: {fact}\n"
    return langchain_retriever_tool(question, [each(facts, form, "\n---\n", question)])


@unknown
def an_anchor_and_a_score_in_another_language(question, facts):
    form = "[S{n}a] {name}.md | Ähnlichkeit {score:.2f}\n{fact}"
    return langchain_retriever_tool(question, [each(facts, form, "\n\n", question)])


@unknown
def a_reminder_inside_the_result(question, facts):
    return langchain_retriever_tool(question, [each(facts, "[{n}] {name}.md\n{fact}\n\n") + "Cite them by number."])


@unknown
def a_reminder_after_the_result(question, facts):
    return then(json_result(question, facts), "Did you cite? Do so by number.")


@unknown
def a_reminder_after_the_question(question, facts):
    return then(scored_headers(question, facts), "Antworte kurz.")


@unknown
def a_reminder_beside_the_question(question, facts):
    return chat(scored_headers(question, facts)["messages"][0]["content"], [text(question), text("Antworte kurz.")])


@unknown
def links_after_the_passages(question, facts):
    links = each(facts, "{n}. [{name}](https://help.example.com/articles/{name})", "\n")
    return chat("Use these.\n" + each(facts, "<d n={n} t='{name}'>{fact}</d>", "\n") + f"\n\nLinks\n{links}", question)


@unknown
def an_index_before_the_passages(question, facts):
    index, found = each(facts, "({n}) {name}.md", "\n"), each(facts, "({n}) {name}.md\n{fact}", "\n\n")
    return chat(f"Index of the documents:\n{index}\n\nDocuments\n{found}\n\nBe brief.", question)


@unknown
def sources_after_the_results(question, facts):
    hits = [{"file": f"{name(fact)}.md", "body": fact} for fact in facts]
    return langchain_retriever_tool(question, [json.dumps({"hits": hits, "sources": sorted(h["file"] for h in hits)})])


@unknown
def scored_headers(question, facts):
    found = each(facts, "### Result {n} (relevance: {score})\nFile: {name}.md\n{fact}", "\n\n", question)
    return chat(f"You help customers.\n\n# Knowledge\n{found}\n\n# Style\nBe kind.", question)


@unknown
def wrapped_question(question, facts):
    found = each(facts, "- {fact}", "\n")
    return chat(f"Fakten:\n{found}\nEnde der Fakten.", f"Frage des Kunden: {question}\nAntworte kurz.")


@unknown
def own_tags_then_question(question, facts):
    return chat("Be kind.", each(facts, '<kb ref="{name}">\n{fact}\n</kb>', "\n") + f"\n\n{question}")


@unknown
def question_then_rules(question, facts):
    return chat(
        "", f"The user asks: {question}\n\nWe found these notes.\n=====\n" + "\n-----\n".join(facts) + "\n====="
    )


@unknown
def json_message(question, facts):
    hits = [{"rank": n, "file": f"{name(f)}.md", "body": f, "score": score(question, f)} for n, f in enumerate(facts)]
    return chat("Be kind.", json.dumps({"query": question, "hits": hits}))


@unknown
def json_result(question, facts):
    hits = [
        {"content": f, "meta": {"url": f"https://kb.example/{name(f)}"}, "distance": score(question, f)} for f in facts
    ]
    return langchain_retriever_tool(question, [json.dumps({"results": hits}, indent=2)])


@unknown
def a_rank_joined_to_its_word(question, facts):
    return chat("", each(facts, "【資料{n}】{fact}", "\n") + f"\n\n【質問】{question}\n【回答】")


@unknown
def a_part_each(question, facts):
    return chat("Be kind.", [*(text(f"Excerpt of {name(fact)}.md:\n{fact}") for fact in facts), text(question)])


@unknown
def sources_named_twice(question, facts):
    names = ", ".join(sorted(f"{name(fact)}.md" for fact in facts))
    found = each(facts, "<<{name}.md>> {fact}", "\n")
    return chat(f"You may cite {names} and no others.", f"NOTES\n{found}\nEND\nPlease settle this: {question}")


@unknown
def an_earlier_message(question, facts):
    body = chat("Be kind.", "Here is the manual.\n" + each(facts, "§{n} {fact}", "\n"))
    body["messages"] += [{"role": "assistant", "content": "I have read it."}, {"role": "user", "content": question}]
    return body
