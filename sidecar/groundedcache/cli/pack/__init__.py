"""`groundedcache pack` writes a folder of documents as ConfigMaps.

`walking` chooses the files and `readers` turns each into Markdown or text, here on the user's machine, so that the
cluster holds only what a model will read. `bundle.packs` spreads that over ConfigMaps, and `output` writes them.
"""
