# `make` lists the targets. Each one sets up whatever it needs.

PYTHON ?= python3
# Where `make data` puts the public data sets, and where training and benchmarks read them.
DATA ?= data
# `quick` or `full`, for `make bench`.
SIZE ?= quick
# The benchmarks that `make bench` runs. `speed` needs the machine to itself, so it runs only when named.
ONLY ?= diagnosis language triage history qa
# Passed on to the command behind `run` and `export`, and to pytest.
ARGS ?=
# Test processes, each of which starts its own servers. 0 runs the tests in pytest's own.
WORKERS ?= 2
# PyTorch's own builds for Linux without CUDA, which are several GB smaller. GPU=1 does not use them.
TORCH_CPU ?= https://download.pytorch.org/whl/cpu

# Packages are installed uncompiled, which is quicker. Many container images set this variable, and every
# process would then compile numpy, gRPC and torch again.
unexport PYTHONDONTWRITEBYTECODE

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --constraint requirements.lock
RUNTIME := .venv/.runtime
FULL := .venv/.full
RESEARCH := .venv/.research
SAMPLE_BANK := services/wenzhen/qa/sample_bank.csv
QA_SETS := cmedqa2-subset cmedqa1-pairs.jsonl cepilepsyqa
QA_BENCH_quick := --only accuracy lookalikes

.DEFAULT_GOAL := help
.PHONY: help run demo setup lock lint test test-slow protos export data train bench

help:
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 16

run: $(RUNTIME) ## Hold an interview in the terminal
	@$(BIN)/wenzhen chat --answers $(SAMPLE_BANK) $(ARGS)

demo: $(RUNTIME) ## Serve a desk full of simulated visits
	@$(BIN)/wenzhen demo $(ARGS)

setup: $(FULL) ## Install everything; GPU=1 takes onnxruntime-gpu
	$(if $(GPU),$(BIN)/python -m deploy.gpu.runtime cuda)

lock: $(FULL) ## Bring requirements.lock in line with pyproject.toml; ARGS=--upgrade takes newer versions
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --quiet --no-annotate \
		--custom-compile-command 'make lock' --output-file requirements.lock $(ARGS)

lint: $(FULL) ## Check style, types, imports and protos
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/buf lint protos
	$(BIN)/buf breaking protos --against protos/released.binpb

test: lint tools ## Lint, then test with real Triton
	DATA=$(DATA) $(BIN)/pytest --numprocesses $(WORKERS) --dist loadscope $(ARGS)

test-slow: $(FULL) tools ## Fault, soak, fuzz and image tests
	DATA=$(DATA) $(BIN)/pytest -m slow $(ARGS)

protos: $(FULL) ## Regenerate the stubs
	$(BIN)/python -m grpc_tools.protoc -I protos --python_out=services --pyi_out=services \
		--grpc_python_out=services protos/wenzhen/v1/*.proto
	$(BIN)/buf lint protos

export: $(FULL) ## Add changed checkpoints to model_repository
	$(BIN)/wenzhen-models export --checkpoints export/checkpoints --out model_repository $(ARGS)

data: $(FULL) ## Download the public data sets into DATA
	$(BIN)/wenzhen-models data --out $(DATA)

train: $(RESEARCH) ## Train every shipped model again from DATA
	$(BIN)/wenzhen-models train language --data $(DATA) --vectors google-bert/bert-base-chinese --out export/checkpoints
	$(BIN)/wenzhen-models train triage --data $(DATA) --out services/wenzhen/triage/paraphrases.npz
	$(BIN)/wenzhen-models train packs --data $(DATA) --out export/checkpoints
	$(BIN)/wenzhen-models train qa $(wildcard $(QA_SETS:%=$(DATA)/qa/%)) --out export/checkpoints
	$(BIN)/wenzhen-models train verifier $(wildcard $(DATA)/qa/cmedqq/train.txt) --out export/checkpoints
	$(BIN)/wenzhen-models train qa-deep $(wildcard $(QA_SETS:%=$(DATA)/qa/%)) --out export/checkpoints

bench: $(RESEARCH) ## Print the figures in docs/results; SIZE=full, or ONLY=qa
	$(if $(filter diagnosis,$(ONLY)),$(BIN)/wenzhen-models bench diagnosis --data $(DATA) --size $(SIZE))
	$(if $(filter language,$(ONLY)),$(BIN)/wenzhen-models bench language --data $(DATA))
	$(if $(filter triage,$(ONLY)),$(BIN)/wenzhen-models bench triage --data $(DATA))
	$(if $(filter history,$(ONLY)),$(BIN)/wenzhen-models bench history --data $(DATA))
	$(if $(filter qa,$(ONLY)),$(MAKE) export && $(BIN)/wenzhen-models bench qa --data $(DATA) $(QA_BENCH_$(SIZE)))
	$(if $(filter speed,$(ONLY)),$(MAKE) export tools && $(BIN)/python -m deploy.benchmarks)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "wenzhen needs Python 3.11 or later; set PYTHON=")'
	$(PYTHON) -m venv .venv

$(RUNTIME): pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing wenzhen into .venv ..." >&2
	@$(PIP) --editable . </dev/null >&2
	@touch $@

$(FULL): $(RUNTIME)
	@echo "Installing torch and the test tools into .venv ..." >&2
	@[ -n "$(GPU)" ] || [ "$$(uname)" != Linux ] \
		|| $(PIP) --no-deps --retries 0 --timeout 20 --index-url $(TORCH_CPU) torch </dev/null >&2 \
		|| echo "$(TORCH_CPU) is out of reach, so torch comes with CUDA. Set TORCH_CPU= to a mirror to avoid that." >&2
	@$(PIP) --editable '.[models,dev]' </dev/null >&2
	@touch $@

$(RESEARCH): $(FULL)
	@$(PIP) --editable '.[models,research]' </dev/null >&2
	@touch $@

include deploy/deploy.mk
