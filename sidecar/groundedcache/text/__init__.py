"""These functions cut text into Markdown blocks, sentences, chunks and, in `lang`, words. They do no I/O.

All of them read text that callers send, so each takes time linear in it and keeps the author's own characters.
"""
