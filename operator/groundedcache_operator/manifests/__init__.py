"""This package builds what the operator writes: the sidecar's part of a pod, its injection, and what a policy owns.

They are plain functions that need no cluster, so a test can read each object whole. Whether to write one is a matter
for `decide`, since a changed pod template restarts GPU pods.
"""
