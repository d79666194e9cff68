"""The operator. Each reconcile gathers from `cluster`, decides in `decide` and `manifests` (pure), then applies."""
