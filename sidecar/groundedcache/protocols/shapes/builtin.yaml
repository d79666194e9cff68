# The templates that need no setting, in the language of spec.evidence.templates.
#
# Each follows its app's source, and holds as little of the wording as tells it apart, since users edit that. The one
# whose chunks start first is taken, and of two that start together, the one listed first.

marked:
  - name: anythingllm
    system: "\nContext:\n{chunks}{...}"
    chunk: "[CONTEXT {rank}]:\n<document_metadata>\nsourceDocument: {source}\n{headers}</document_metadata>\n\n{text}\n[END CONTEXT {rank}]"
    otherChunks: ["[CONTEXT {rank}]{either::\n|\n}{text}\n[END CONTEXT {rank}]"]
  - name: azure-search-demo
    system: "{sources}"
    user: "{question}{space}\n\nSources:\n\n{chunks}{...}"
    chunk: "[{rank}]{either:: | }{text}"
    otherChunks: ["{source}: {text}"]
    separator: "\n\n"
    mention: "[{source}]"
  - name: dspy
    user: "[[ ## {line} ## ]]\n{chunks}\n\n{...}[[ ## {either:question|query} ## ]]\n{question}\n\n{line}`[[ ## "
    chunk: &dspy "[{rank}] «««\n    {text}\n»»»"
    otherChunks: &dspy-others ["[{rank}] «{text}»", "«««\n    {text}\n»»»", "«{text}»"]
    separator: "\n"
  - name: dspy
    user: "[[ ## {either:question|query} ## ]]\n{question}\n\n[[ ## {line} ## ]]\n{chunks}\n\n"
    chunk: *dspy
    otherChunks: *dspy-others
    separator: "\n"
  - name: kotaemon
    prompt: "{...}{chunks}\nQuestion: "
    chunk: "<br><b>Content from {source} (Page {title}): </b> {text} \n<br>"
    otherChunks:
      - "<br><b>Content from {source}: </b> {text} \n<br>"
      - "<br><b>{either:Table|Figure|Chatbot scenario} from {source}</b>\n{text}\n<br>"
  - name: librechat
    system: "<context>{space}<file>{space}<filename>{line}</filename>{space}<context>{space}{chunks}{space}</context>"
    chunk: "<contextItem>{space}<![CDATA[{text}]]>{space}</contextItem>"
  - name: librechat
    tool: "{chunks}\n"
    chunk: "File: {source}\nAnchor: {line}file{rank} ({source})\nRelevance: {score}\nContent: {text}"
    otherChunks: ["File: {source}\nRelevance: {score}\nContent: {text}"]
    separator: "\n\n---\n"
  - name: onyx
    tool: '"results":{space}[{space}{chunks}{space}]'
    chunk: '{{space}"document":{space}{rank},{space}"title":{space}"{source:json}"{fields},{space}"content":{space}"{text:json}"{fields}{space}}'
    separator: ",{space}"
    reminder: "<system-reminder>{...}</system-reminder>"
  # Older releases of Onyx write the documents into the prompt.
  - name: onyx
    user: "\n--------------\n{chunks}\n--------------\n{...}\nQUERY:{space}{question}\n"
    chunk: &onyx "DOCUMENT {rank}: {source}\n{headers}```\n{text}\n```"
  - name: onyx
    prompt: "\n--------------\n{chunks}\n--------------\n"
    chunk: *onyx
  - name: semantic-kernel
    prompt: "\n{chunks}{...}"
    chunk: "SourceDocName: {title}\nSourceDocLink: {source}\nContents: {text}\n----"
    otherChunks: ["SourceDocName: {source}\nContents: {text}\n----", "SourceDocLink: {source}\nContents: {text}\n----"]
    separator: "\n"
  - name: semantic-kernel
    prompt: "## Additional Context\n{line}\n{chunks}{...}"
    chunk: "Contents: {text}\n----"
    separator: "\n"
  - name: spring-ai
    user: "{question}\n\n{line} ---------------------\n\n---------------------\n{chunks}\n---------------------\n"
    separator: "\n"
  - name: spring-ai
    user: "\n\n---------------------\n{chunks}\n---------------------\n\n{...}\n\nQuery: {question}\n\nAnswer:"
    separator: "\n"
  - name: langchain4j
    user: "{question}\n\nAnswer using the following information:\n{chunks}{...}"
  - name: pydantic-ai
    tool: "{chunks}"
    chunk: "# {title}\nDocumentation URL:{source}\n\n{text}\n"
    separator: "\n\n"
  - name: vercel-ai-sdk
    tool: "[{chunks}]"
    chunk: '{"name":{space}"{text:json}",{space}"similarity":{space}{score}}'
    separator: ",{space}"

  - name: ragflow
    prompt: "{either:\n------\n|\n}{chunks}{space}{either:The above is the knowledge base|以上是知识库|\n# Citation|\n## Citation|\n### Citation}"
    chunk: &ragflow "{space}ID: {id}\n{headers}└── Content:{either:\n| |}{text}"
    separator: &ragflow-rule "{either:\n\n------\n\n|\n------\n}"
  - name: ragflow
    prompt: "{either:\n------\n|\n}{chunks}{space}"
    chunk: *ragflow
    separator: *ragflow-rule
  - name: llamaindex
    prompt: "\n---------------------\n{chunks}\n---------------------\n"
    otherChunks: &metadata ["{metadata}\n\n{text}"]
  - name: llamaindex-refine
    prompt: "refine the following existing answer{...}\n--------------------\n{chunks}\n--------------------\n"
    otherChunks: *metadata
  - name: llamaindex-chat
    prompt: "\n--------------------\n{chunks}\n--------------------"
    otherChunks: *metadata
  - name: llamaindex-refine
    prompt: "New Context: {chunks}\nQuery: "
    otherChunks: *metadata
  - name: llamaindex
    prompt: "numbered sources{...}\n------\n{chunks}\n------\n"
    otherChunks: *metadata
  - name: n8n
    prompt: "\n----------------\nContext: {chunks}{...}"
  - name: langchain-chat
    prompt: "context{...}\n----------------\n{chunks}{...}"
  - name: langchain
    prompt: "pieces of context{...}don't try to make up an answer.\n\n{chunks}\n\nQuestion: "
  - name: dify
    prompt: "<context></context>{...}<context>\n{chunks}\n</context>"
    separator: "\n"
  - name: context
    prompt: "{either:\n|:|.|>}{space}<context>{space}{chunks}{space}</context>"

# Tried only when no text of the request fits one of the above, or has tags.
labelled:
  - name: labelled
    prompt: "\n{space}{either:Context|Documents|Sources|Passages|Information}:{space}{chunks}{...}"
    otherChunks: *metadata
  - name: labelled
    prompt: "{either:context|documents|following information}:{either:\n| \n}{space}{chunks}{...}"
    otherChunks: *metadata
  - name: labelled
    prompt: "pieces of {either:context|retrieved context}{line}\n\n{space}{chunks}{...}"
    otherChunks: *metadata

# Tried last, since nothing marks where their chunks start.
unmarked:
  - name: langflow
    user: "{chunks}\n\n---\n\n{line} above{...}\n\nQuestion: {question}\n\nAnswer:"
    separator: "\n"
