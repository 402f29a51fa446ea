# Go and make are enough: each target installs whatever else it needs.

LINTER_VERSION := 2.12.2
TESTFLAGS ?=
TARGETS ?= linux/amd64 darwin/arm64 windows/amd64
PARTS ?= archives npm extension
PEERS := bench/speed/entrants/node
COMPONENTS := bench/components
INTENTS := bench/intents
AGENTS := bench/agents
SETS ?= fourth

# scripts/need may put Node here.
export PATH := $(CURDIR)/.tools/node/bin:$(PATH)

.PHONY: build demo test lint bench speed growth components intents agents conformance web extension npm dist

# With the flags of `make dist`, all builds of the program share one cache.
build:
	CGO_ENABLED=0 go build -trimpath -o bin/ ./cmd/surefoot

demo: build
	@scripts/need browser
	@bin/surefoot demo

test:
	@scripts/test $(TESTFLAGS)

# The linter's cache holds paths, so one that is shared reports on the files of other checkouts.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/cache
lint: web/node_modules $(PEERS)/node_modules $(COMPONENTS)/node_modules $(AGENTS)/node_modules .tools/bin/golangci-lint
	go vet ./...
	GOOS=js GOARCH=wasm go vet ./cmd/surefoot-wasm
	.tools/bin/golangci-lint run
	cd bench/speed && go vet ./... && ../../.tools/bin/golangci-lint run
	cd web && npm run lint && npx tsc -p ../$(PEERS) && npx tsc -p ../$(COMPONENTS) && npx tsc -p ../$(AGENTS)

# The races against the peers. RACES narrows them, as in RACES='-races ready -flows plain'.
speed: build web/node_modules $(PEERS)/node_modules
	@scripts/need browser
	cd $(PEERS) && $(CURDIR)/web/node_modules/.bin/esbuild playwright.ts puppeteer.ts stagehand.ts rotation.ts \
		--bundle --packages=external --platform=node --format=esm --outdir=dist --log-level=warning
	cd bench/speed && CGO_ENABLED=0 go build -o dist/ . ./entrants/... && dist/speed $(RACES)

# Reset forms built with component libraries. FORMS narrows them, as in FORMS='-v mui ionic-select'.
components: build web/node_modules $(COMPONENTS)/node_modules
	@scripts/need browser
	node $(COMPONENTS)/build.mjs
	go run ./$(COMPONENTS) $(FORMS)

# Plain intents on widgets from npm. SETS narrows them, as in SETS='-v tuning'.
intents: web/node_modules $(COMPONENTS)/node_modules $(INTENTS)/node_modules
	@scripts/need browser
	node $(COMPONENTS)/build.mjs widgets
	go run ./$(INTENTS) $(SETS)

# Tasks taught over MCP, and raced against @playwright/mcp. APPS narrows them, as in APPS='-v gitea'.
agents: build $(AGENTS)/node_modules .tools/node24
	@scripts/need browser
	.tools/node24/bin/node $(AGENTS)/race.ts $(APPS)

conformance: build $(AGENTS)/node_modules .tools/node24
	.tools/node24/bin/node $(AGENTS)/conformance.ts

# The conformance suite crashes on Node 20. This one also runs TypeScript, and reads SQLite.
.tools/node24:
	micromamba create -q -y -p $(CURDIR)/$@ -c conda-forge nodejs=24

$(PEERS)/node_modules $(COMPONENTS)/node_modules $(INTENTS)/node_modules $(AGENTS)/node_modules: %/node_modules: %/package-lock.json
	@scripts/need node
	cd $* && npm ci --no-audit --no-fund --ignore-scripts
	@touch $@

# A target that one of these misses fails the whole, but does not keep the others from being measured.
bench:
	@$(MAKE) -k speed growth

growth: build web/node_modules
	@scripts/need browser
	go test ./internal/front/server -run '^$$' -bench Growth
	go run ./bench/vault reading
	go run ./bench/suite

# The bundles are committed, so that Go alone builds the product.
web: web/node_modules
	cd web && npm run build

extension: web/node_modules
	node web/extension/build.mjs

npm: web/node_modules
	cd web/playwright && npm pack

dist: web/node_modules
	go run ./scripts/dist -targets '$(TARGETS)' -parts '$(PARTS)'

web/node_modules: web/package-lock.json
	@scripts/need node
	cd web && npm ci --no-audit --no-fund
	@touch $@

# conda-forge has it ready built. From source it takes some minutes.
.tools/bin/golangci-lint:
	micromamba create -q -y -p $(CURDIR)/.tools -c conda-forge golangci-lint=$(LINTER_VERSION) 2>/dev/null || \
		GOBIN=$(CURDIR)/.tools/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINTER_VERSION)
