"""The store's one error."""


class StoreError(Exception):
    """The store could not do what was asked. The message says why, and the request goes on without the cache."""
