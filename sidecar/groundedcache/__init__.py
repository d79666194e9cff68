"""An evidence-checked answer cache for RAG.

The public Python names are those of `groundedcache.client` and `groundedcache.v1`. Every other module is internal.
"""

from importlib.metadata import version

__version__ = version("groundedcache")
