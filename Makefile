# Thin targets over the driver. EXP and SUITE each take a list, and FLAGS any of its flags.
#
#   make report [SUITE=all] [EXP=MODE] [REPLACE=MODULE=DIR] [OUT=DIR] [FLAGS=-instructions]
#   make toolchain EXP=MODE
#   make conformance [EXP=MODE]
#   make study
#   make test
#   make dist

# The driver is built for this machine, whatever the user is building for.
GO := env -u GOOS -u GOARCH -u GOEXPERIMENT -u GOROOT GOWORK=off GOFLAGS=-buildvcs=false go
GOEXP := build/bin/goexp
OUT := build/report/$(shell date +%Y%m%d-%H%M%S)
DIST := goexp-linux-amd64

quote = '$(subst ','\'',$(1))'
each = $(foreach value,$(2),$(1) $(call quote,$(value)))
replace = $(if $(REPLACE),-replace $(call quote,$(REPLACE)))

.PHONY: report toolchain conformance study test dist $(GOEXP)

report: $(GOEXP)
	@$(GOEXP) bench $(call each,-suite,$(SUITE)) $(call each,-exp,$(EXP)) $(replace) -o $(call quote,$(OUT)) $(FLAGS)

toolchain: $(GOEXP)
	@$(foreach mode,$(or $(EXP),fullstencil),$(GOEXP) toolchain -o $(call quote,build/$(mode)) $(call quote,$(mode)) &&) true

conformance: $(GOEXP)
	@$(GOEXP) conformance $(call each,-exp,$(EXP)) $(replace) $(FLAGS)

study:
	$(GO) run ./scripts/study

# The toolchain comes first, so that no test spends its time limit on it.
test: $(GOEXP)
	$(GOEXP) toolchain baseline
	$(GO) test -count=1 -timeout=30m ./...

# The docs link to results, src and test.
dist:
	rm -rf dist
	CGO_ENABLED=0 $(GO) build -trimpath -o dist/$(DIST)/ ./scripts/goexp golang.org/x/perf/cmd/benchstat
	tar -czf dist/$(DIST).tar.gz --transform 's,^,$(DIST)/,S' LICENSE *.md docs results src test -C dist/$(DIST) goexp benchstat
	@echo dist/$(DIST).tar.gz

$(GOEXP):
	@$(GO) build -o $@ ./scripts/goexp
