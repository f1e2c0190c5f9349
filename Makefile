MODULES := $(dir $(wildcard go.mod */go.mod examples/*/go.mod))

# each runs a command in every module, and stops at the first failure.
each = @set -e; for module in $(MODULES); do echo "$$module: $(1)"; (cd $$module && $(1)); done

.PHONY: test race vet lint generate site install-check bench

# Some tests build programs in a subprocess, which the test cache cannot see.
test: ## Run the tests of every module. Those in e2e use real CLIs.
	$(call each,go test -count=1 ./...)

race: ## Run the packages whose tests share values between goroutines under the race detector.
	CGO_ENABLED=1 go test -race ./internal/testonly/safety ./internal/privatestate ./providerserver ./helper/id ./helper/logging

vet: ## Compile and vet every module.
	$(call each,go vet ./...)

lint: ## Needs golangci-lint 2.
	$(call each,golangci-lint run)

generate: ## Rewrite the generated files.
	$(call each,go generate ./...)

site: ## Build the manual into website/site. Needs mkdocs-material.
	mkdocs build --strict --config-file website/mkdocs.yml

install-check: ## Install a mock release as a user would. Needs terraform on PATH.
	scripts/install-check.sh

bench: ## Compare speed with terraform-plugin-framework.
	cd e2e && go run ./bench/compare
