# Included by the Makefile at the top, which defines BIN and RUNTIME.
.PHONY: serve tools check-deploy check-gpu images

BUILDER ?= docker
TAG ?= 0.1.0
MODELS ?= model_repository

serve: $(RUNTIME) ## Real Triton, the store and all services on loopback (ARGS=--help for ports)
	@$(BIN)/python -m deploy.local.serve --models $(MODELS) $(ARGS)

tools: $(RUNTIME) ## Install Triton and the store into .tools/
	$(BIN)/python -m deploy.local.install

check-deploy: $(RUNTIME) ## Validate every overlay against a real Kubernetes API server
	@$(BIN)/python -m deploy.check

check-gpu: $(RUNTIME) ## Parity and throughput of CUDA against the CPU (ARGS='--triton HOST:PORT' for a server)
	@$(BIN)/python -m deploy.gpu --models $(MODELS) $(ARGS)

images: ## Build the service and model images (TAG=, REGISTRY=host/, BUILDER=, GPU=1)
	$(if $(and $(GPU),$(filter model_repository,$(MODELS))),$(MAKE) export ARGS='--device cuda')
	$(BUILDER) build $(ARGS) --build-arg GPU=$(GPU) -f deploy/images/services.Dockerfile -t $(REGISTRY)wenzhen:$(TAG) .
	$(BUILDER) build $(ARGS) -f deploy/images/models.Dockerfile -t $(REGISTRY)wenzhen-models:$(TAG) $(MODELS)
