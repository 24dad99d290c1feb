# `make test` runs five kinds of test; docs/development.md describes each, and its variables.

.PHONY: test test-tools test-unit test-checkers test-corpus test-cases test-programs conformance
test: test-unit test-checkers test-corpus test-cases test-programs

CHECKED := $(BUILD)/checked/shaderstat

# Each tests/AREA/test_NAME.c is a cmocka program of its own, linked with tests/support.
# `make test-unit ONLY=reports` runs those whose path holds that text.
UNIT_SOURCES := $(sort $(shell find tests -name node_modules -prune -o \
                                          -name 'test_*.c' -path '*$(ONLY)*' -print))
UNIT_PROGRAMS := $(UNIT_SOURCES:%.c=$(BUILD)/checked/%)

$(BUILD)/checked/libsupport.a: $(patsubst %.c,$(BUILD)/checked/%.o,$(wildcard tests/support/*.c))

$(UNIT_PROGRAMS): %: %.o $(BUILD)/checked/libsupport.a $(BUILD)/checked/libshaderstat.a
	$(CC) $(SANITIZE) $(LDFLAGS) $^ -lcmocka $(LIBS) -o $@

test-unit: $(UNIT_PROGRAMS) $(CHECKED)
	@failed=0; for program in $(UNIT_PROGRAMS); do \
	    SHADERSTAT=$(abspath $(CHECKED)) $$program || failed=1; \
	done; exit $$failed

# The outside checkers run on Node.js.
CHECKERS := tests/node_modules/.package-lock.json

$(CHECKERS): tests/package-lock.json
	cd tests && npm ci
	@touch $@

test-checkers: $(CHECKERS)
	node tests/checkers/self_test.js

CORPUS ?= $(SAMPLE_CORPUS)
CONFORM := node tests/conformance/corpus.js --out $(BUILD)/conformance

conformance: $(BUILD)/shaderstat $(CHECKERS) $(filter $(SAMPLE_CORPUS),$(CORPUS))
	@SHADERSTAT=$< $(CONFORM) $(addprefix --set ,$(SET)) $(addprefix --reasons ,$(REASONS)) $(CORPUS)

test-corpus: $(CHECKED) $(CHECKERS) $(SAMPLE_CORPUS)
	SHADERSTAT=$< $(CONFORM) --complete $(SAMPLE_CORPUS)

$(BUILD)/run-spirv: $(BUILD)/release/tests/execution/run_spirv.o
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lvulkan -o $@

EXECUTION_TOOLS := $(CHECKED) $(BUILD)/run-spirv $(CHECKERS)
EXECUTE := SHADERSTAT=$(CHECKED) RUN_SPIRV=$(BUILD)/run-spirv node

test-cases: $(EXECUTION_TOOLS)
	$(EXECUTE) tests/execution/cases.js --out $(BUILD) $(CASES)

test-programs: $(EXECUTION_TOOLS)
	$(EXECUTE) tests/execution/programs.js --out $(BUILD) $(addprefix --seed ,$(SEED)) \
	    $(addprefix --count ,$(COUNT)) $(if $(THOROUGH),--thorough)

test-tools: $(UNIT_PROGRAMS) $(EXECUTION_TOOLS) $(SAMPLE_CORPUS)
