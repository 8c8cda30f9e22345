LINT_VERSION := 2.12.2
LINT_PREFIX := $(CURDIR)/bin/golangci-lint-$(LINT_VERSION)
LINT := bin/golangci-lint-$(LINT_VERSION)/bin/golangci-lint
PREFIX ?= /usr/local
# zsh and dash leave the tilde in PREFIX=~/.local as it is.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))

# The checks need no debugging information, and a first run compiles noticeably faster without it.
test lint: export GOFLAGS += -gcflags=all=-dwarf=false
# The linter's cache and cgo's output hold absolute paths, which the linter opens. If checkouts shared them, it would
# read the files of another checkout, which may have gone. So its cache is here, and the checks do not use -trimpath.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
# Most test programs link the WebGPU library, which mold does much faster than the system's linker.
FAST_LINKER = $$(command -v mold >/dev/null && [ "$$(uname)" = Linux ] && echo -ldflags=-extldflags=-fuse-ld=mold)

.PHONY: build run install uninstall dist test lint clean

# Build ./weft.
build:
	@.ci/packages build
	go build -trimpath ./app/weft

# Open the editor on the example. With no display, render the example instead.
run: build
	@if [ "$$(uname)" != Linux ] || [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then \
		./weft; \
	else \
		./weft render assets/examples/welcome.dsl -o example.png && \
		echo "There is no display, so the example was rendered to $(CURDIR)/example.png"; \
	fi

# Install weft, its completions, desktop entry and manual under PREFIX. DESTDIR stages them for a package.
install: build
	packaging/install "$(DESTDIR)$(PREFIX)" "$(PREFIX)/bin/weft"
	@[ -n "$(DESTDIR)" ] || packaging/register "$(PREFIX)"

uninstall:
	packaging/uninstall "$(PREFIX)"
	@packaging/register "$(PREFIX)"

# Write a tarball and a .deb to dist/.
dist: build
	packaging/dist

# Run every check. The lint target has already run go vet.
# GPU tests use the best adapter, which may be Mesa's CPU driver.
test: lint
	@.ci/packages test
	go test -vet=off -count=1 $(FAST_LINKER) ./...

lint: $(LINT)
	@.ci/packages build
	go vet ./...
	go run ./internal/platforms
	$(LINT) run

# Compiling the linter takes over a minute, so conda-forge's build is used where micromamba can install it.
$(LINT):
	micromamba create -q -y -p "$(LINT_PREFIX)" -c conda-forge golangci-lint=$(LINT_VERSION) 2>/dev/null || \
		GOBIN="$(LINT_PREFIX)/bin" go install -ldflags="-s -w" \
		github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)

clean:
	rm -rf weft weft.exe example.png bin dist
