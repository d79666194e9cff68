#!/usr/bin/env bash
# Installs the committed project outside the checkout, as a wheel and then from git, and runs the demo from each.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"${PYTHON:-python3}" -m venv venv
pip=(venv/bin/python -m pip --quiet)
"${pip[@]}" wheel --no-deps --wheel-dir . "git+file://$project"
for source in ./groundedcache-*.whl "git+file://$project"; do
  "${pip[@]}" install --no-compile -c "$project/constraints.txt" "$source"
  venv/bin/groundedcache demo | grep 'HIT (gates-passed'
  venv/bin/python -c 'import importlib.resources as r; assert (r.files("groundedcache.v1") / "cache_pb2.pyi").is_file()'
  "${pip[@]}" uninstall --yes groundedcache
done
