"""From manifests to what a sidecar loads. The operator and `serve -f` both build bundles here. No I/O."""
