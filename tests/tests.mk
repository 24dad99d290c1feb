# Each tests/AREA/test_NAME.c is a cmocka program of its own, linked with tests/support.
# `make test-unit ONLY=reports` runs those whose path holds that text.

UNIT_SOURCES := $(sort $(shell find tests -name 'test_*.c' -path '*$(ONLY)*'))
UNIT_PROGRAMS := $(UNIT_SOURCES:%.c=$(BUILD)/checked/%)

.PHONY: test test-unit
test: test-unit

$(BUILD)/checked/libsupport.a: $(patsubst %.c,$(BUILD)/checked/%.o,$(wildcard tests/support/*.c))

$(UNIT_PROGRAMS): %: %.o $(BUILD)/checked/libsupport.a $(BUILD)/checked/libshaderstat.a
	$(CC) $(SANITIZE) $(LDFLAGS) $^ -lcmocka $(LIBS) -o $@

test-unit: $(UNIT_PROGRAMS) $(BUILD)/checked/shaderstat
	@failed=0; for program in $(UNIT_PROGRAMS); do \
	    SHADERSTAT=$(abspath $(BUILD)/checked/shaderstat) $$program || failed=1; \
	done; exit $$failed

# The outside checkers run on Node.js.
CHECKERS := tests/node_modules/.package-lock.json

$(CHECKERS): tests/package-lock.json
	cd tests && npm ci
	@touch $@

.PHONY: conformance
CORPUS ?= $(SAMPLE_CORPUS)

conformance: $(BUILD)/shaderstat $(CHECKERS) $(filter $(SAMPLE_CORPUS),$(CORPUS))
	@SHADERSTAT=$< node tests/conformance/corpus.js --out $(BUILD)/conformance \
	    $(addprefix --set ,$(SET)) $(addprefix --reasons ,$(REASONS)) $(CORPUS)

.PHONY: test-corpus test-cases test-programs
test: test-corpus test-cases test-programs

test-corpus: $(BUILD)/checked/shaderstat $(CHECKERS) $(SAMPLE_CORPUS)
	SHADERSTAT=$< node tests/conformance/corpus.js --out $(BUILD)/conformance --complete \
	    $(SAMPLE_CORPUS)

$(BUILD)/run-spirv: $(BUILD)/release/tests/execution/run_spirv.o
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lvulkan -o $@

EXECUTION_TOOLS := $(BUILD)/checked/shaderstat $(BUILD)/run-spirv $(CHECKERS)
EXECUTE := SHADERSTAT=$(BUILD)/checked/shaderstat RUN_SPIRV=$(BUILD)/run-spirv node

test-cases: $(EXECUTION_TOOLS)
	$(EXECUTE) tests/execution/cases.js --out $(BUILD) $(CASES)

test-programs: $(EXECUTION_TOOLS)
	$(EXECUTE) tests/execution/programs.js --out $(BUILD) $(addprefix --seed ,$(SEED)) \
	    $(addprefix --count ,$(COUNT)) $(if $(THOROUGH),--thorough)
