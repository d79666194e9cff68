"""Code generated from `proto/groundedcache/v1` by `make generate`."""
