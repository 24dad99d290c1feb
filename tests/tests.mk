# `make test` runs several kinds of test; docs/development.md describes each.

.PHONY: test test-unit test-checkers test-corpus test-hazards test-cases test-programs \
        conformance
test: test-unit test-checkers test-corpus test-hazards test-cases test-programs

CHECKED := $(BUILD)/checked/shaderstat

# Each tests/AREA/test_NAME.c is a cmocka program of its own, linked with tests/support.
# `make test-unit ONLY=reports` runs those whose path holds that text.
UNIT_SOURCES := $(sort $(shell find tests -name node_modules -prune -o \
                                          -name 'test_*.c' -path '*$(ONLY)*' -print))
UNIT_PROGRAMS := $(UNIT_SOURCES:%.c=$(BUILD)/checked/%)

$(BUILD)/checked/libsupport.a: $(patsubst %.c,$(BUILD)/checked/%.o,$(wildcard tests/support/*.c))

$(UNIT_PROGRAMS): %: %.o $(BUILD)/checked/libsupport.a $(BUILD)/checked/libshaderstat.a
	$(CC) $(SANITIZE) $(LDFLAGS) $^ -lcmocka $(LIBS) -o $@

# The sanitisers' tables need so many relocations that they slow each of thousands of starts.
$(CHECKED) $(UNIT_PROGRAMS): private LDFLAGS += -no-pie

# Nothing else here compiles the code that stands in for SSE2 on other processors.
$(BUILD)/checked/tests/core/test_printing: $(BUILD)/checked/portable_measure.o
$(BUILD)/checked/portable_measure.o: core/print/measure.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -Werror $(CPPFLAGS) $(SANITIZE) -U__SSE2__ \
	    -Dtext_measure=portable_text_measure -MMD -MP -c $< -o $@

UNIT_RUNS := $(UNIT_PROGRAMS:%=%.run)
.PHONY: $(UNIT_RUNS)
test-unit: $(UNIT_RUNS)
	$(if $^,,$(error no unit test has '$(ONLY)' in its path))

$(UNIT_RUNS): %.run: % $(CHECKED)
	@SHADERSTAT=$(abspath $(CHECKED)) $<

$(BUILD)/checked/tests/core/test_why.run: $(SAMPLE_MODULES)
$(BUILD)/checked/tests/analyzer/test_source_counts.run: $(SAMPLE_MODULES)
$(BUILD)/checked/tests/analyzer/test_reflect.run: $(SAMPLE_MODULES)

# The outside checkers run on Node.js.
CHECKERS := tests/node_modules/.package-lock.json

$(CHECKERS): tests/package-lock.json
	cd tests && npm ci
	@touch $@

# The static shaderc: Debian's shared one holds only a part of glslang, and crashes with the rest.
KHRONOS_LIBS := -lshaderc_combined -lglslang -lMachineIndependent -lOSDependent -lOGLCompiler \
                -lGenericCodeGen -lglslang-default-resource-limits -lSPIRV \
                -lSPIRV-Tools-opt -lSPIRV-Tools -lstdc++ -lm

CXX_LANGUAGE := -std=c++17 -I. -Wall -Wextra -Wpedantic -Wshadow -Wconversion

$(BUILD)/release/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) $(CXX_LANGUAGE) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/khronos-tools: $(addprefix $(BUILD)/release/tests/checkers/,khronos_tools.o plain_hlsl.o)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(KHRONOS_LIBS) -o $@

$(BUILD)/run-spirv: $(BUILD)/release/tests/execution/run_spirv.o $(BUILD)/release/tests/execution/vulkan.o
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lvulkan -o $@

CHECKER_TOOLS := $(CHECKERS) $(BUILD)/khronos-tools
EXECUTION_TOOLS := $(CHECKER_TOOLS) $(BUILD)/run-spirv $(BUILD)/interpret

# Runs a test program, on the shaderstat that is its rule's first prerequisite.
NODE = BUILD=$(BUILD) SHADERSTAT=$< node
option = $(addprefix --$(1) ,$(2))

# `make test-cases TESTED=build/shaderstat` saves building the sanitised program.
TESTED ?= $(CHECKED)

test-checkers: $(TESTED) $(EXECUTION_TOOLS)
	$(NODE) tests/checkers/self_test.js
	$(NODE) tests/metal/self_test.js

CORPUS ?= $(SAMPLE_CORPUS)
CONFORM = $(NODE) tests/conformance/corpus.js $(call option,target,$(TARGET)) \
    $(call option,set,$(SET)) $(call option,reasons,$(REASONS)) $(if $(QUICK),--quick)
CONFORMANCE_TOOLS := $(CHECKER_TOOLS) $(if $(QUICK),,$(BUILD)/interpret)

conformance: $(BUILD)/shaderstat $(CONFORMANCE_TOOLS) $(filter $(SAMPLE_CORPUS),$(CORPUS))
	@$(CONFORM) $(call option,peers,$(PEERS)) $(CORPUS)

test-corpus: $(TESTED) $(CONFORMANCE_TOOLS) $(SAMPLE_CORPUS)
	$(CONFORM) --sources corpora $(SAMPLE_CORPUS)

test-hazards: $(TESTED) $(CONFORMANCE_TOOLS)
	$(NODE) tests/hazards/hazards.js $(call option,target,$(TARGET))

EXECUTION_OPTIONS = $(call option,target,$(TARGET)) $(if $(THOROUGH),--thorough)

test-cases: $(TESTED) $(EXECUTION_TOOLS)
	$(NODE) tests/execution/cases.js $(EXECUTION_OPTIONS) $(CASES)

test-programs: $(TESTED) $(EXECUTION_TOOLS)
	$(NODE) tests/execution/programs.js $(EXECUTION_OPTIONS) $(call option,seed,$(SEED)) \
	    $(call option,count,$(COUNT))

# Not part of `make test`: it needs real logs, and what report.py made of them.
.PHONY: mesa-reports
mesa-reports: $(BUILD)/shaderstat
	scripts/mesa-reports $< "$(PAIRS)"
