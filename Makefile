PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: setup demo test test-all lint generate check-generated e2e bench check-compatible baseline check-install

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Python 3.11 to 3.14 is needed: set PYTHON")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@

# make demo ARGS='--upstream URL', or ARGS='--vllm MODEL'. vLLM pins libraries of its own, so it gets its own folder.
demo: setup $(if $(findstring --vllm,$(ARGS)),.venv-vllm/bin/vllm)
	PATH="$$PATH:$(abspath .venv-vllm/bin)" $(BIN)/groundedcache demo $(ARGS)

.venv-vllm/bin/vllm:
	$(PYTHON) -m venv .venv-vllm
	.venv-vllm/bin/python -m pip install '.[vllm]'

test: setup
	$(BIN)/groundedcache models download
	$(BIN)/pytest -n 3 --dist loadfile -m 'not slow' $(ARGS)

test-all: setup
	$(BIN)/groundedcache models download
	$(BIN)/pytest $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/buf lint proto

generate: setup
	$(BIN)/python -m grpc_tools.protoc -Iproto --python_out=sidecar --grpc_python_out=sidecar \
		--mypy_out=quiet:sidecar --mypy_grpc_out=quiet:sidecar proto/groundedcache/v1/*.proto
	$(BIN)/python -m scripts.generate_crds

check-generated: generate
	@test -z "$$(git status --porcelain)" || { git status --short; echo "Run 'make generate' and commit."; exit 1; }

e2e: setup
	@test -n "$(E2E_KUBECONFIG)" -a -n "$(E2E_IMAGE)" || \
		{ echo "Name the cluster and the image: make e2e E2E_KUBECONFIG=FILE E2E_IMAGE=NAME:TAG"; exit 2; }
	$(BIN)/pytest e2e $(or $(ARGS),-m 'not slow')

# What is public in a release stays so, and what it stores stays readable. At a release, `make baseline` records both.
check-compatible: setup
	$(BIN)/buf breaking proto --against tests/formats/released-proto.binpb
	$(BIN)/python -m scripts.compatibility

baseline: setup
	$(BIN)/buf build proto --exclude-source-info -o tests/formats/released-proto.binpb
	$(BIN)/python -m scripts.compatibility --record
	$(BIN)/python -m scripts.record_stored

check-install:
	PYTHON=$(PYTHON) scripts/check_install.sh

# make bench WORKLOADS='A.jsonl.gz B.jsonl.gz' also counts hits, and times the first. Each peer gets its own environment.
bench: setup .venv-gptcache/.installed .venv-litellm/.installed
	$(BIN)/python -m benchmarks.serving.peers --gptcache .venv-gptcache --litellm .venv-litellm \
		$(addprefix --workload=,$(firstword $(WORKLOADS)))
ifdef WORKLOADS
	$(BIN)/python -m benchmarks.serving.throughput $(firstword $(WORKLOADS))
	$(BIN)/python -m benchmarks.serving.tradeoff $(WORKLOADS)
endif

.venv-gptcache/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet gptcache==0.1.44 openai==0.28.1 faiss-cpu onnxruntime sqlalchemy tiktoken tokenizers
	$(@D)/bin/python -m pip install --quiet --no-deps -e .
	touch $@

.venv-litellm/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet 'litellm[proxy]==1.108.*'
	touch $@
