"""Each kind of source has a class: documents, tools, a request's own tools, and a graph of code.

A class reads its kind into an outline, and says how that is measured, written out and restored. The rest of the package
asks the class and never looks at the name of the kind, so a new kind is a new module and a line here.
"""

from groundedcache.prefix.sources.catalogue import RequestToolSource, ToolSource
from groundedcache.prefix.sources.code_graph import GraphSource
from groundedcache.prefix.sources.kind import AnySource
from groundedcache.prefix.sources.prose import DocumentSource
from groundedcache.resources.prefix import SourceKind

KINDS: dict[SourceKind, type[AnySource]] = {
    "Documents": DocumentSource,
    "Tools": ToolSource,
    "RequestTools": RequestToolSource,
    "Graph": GraphSource,
}
