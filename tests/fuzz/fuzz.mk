# Hostile input. None of this is part of `make test`: see docs/development.md.

FUZZERS := spirv foz log run rules
FUZZ_CC ?= clang
SECONDS ?= 600
FUZZ := $(BUILD)/fuzz

# clang 14 lacks the macro by which the arena knows to poison its gaps.
$(FUZZ)/%.o: %.c
	@mkdir -p $(@D)
	$(FUZZ_CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(SANITIZE) -gline-tables-only \
	    -fsanitize=fuzzer-no-link $(COVERAGE) -D__SANITIZE_ADDRESS__=1 -MMD -MP -c $< -o $@

# Tracing comparisons would take most of the compiler's time, and its mutator does not need them.
$(FUZZ)/core/%.o: COVERAGE := -fno-sanitize-coverage=trace-cmp

$(FUZZ)/libshaderstat.a: $(SOURCES:%.c=$(FUZZ)/%.o)

$(FUZZ)/spirv: $(FUZZ)/tests/fuzz/spirv.o $(FUZZ)/tests/support/mutate.o \
               $(patsubst %.c,$(FUZZ)/%.o,$(filter core/% analyzer/reflect/%,$(SOURCES)))
$(addprefix $(FUZZ)/,$(filter-out spirv,$(FUZZERS))): $(FUZZ)/libshaderstat.a
$(FUZZ)/foz: $(FUZZ)/tests/fuzz/foz.o
$(FUZZ)/log $(FUZZ)/run: $(FUZZ)/tests/fuzz/results.o
$(FUZZ)/rules: $(FUZZ)/tests/fuzz/rules.o
$(FUZZERS:%=$(FUZZ)/%): $(FUZZ)/tests/fuzz/fuzz.o
	$(FUZZ_CC) $(SANITIZE) -fsanitize=fuzzer $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(LIBS) -o $@

ASSEMBLED_CASES := $(patsubst tests/%.spvasm,$(FUZZ)/%.spv,$(wildcard tests/cases/*.spvasm))

$(FUZZ)/cases/%.spv: tests/cases/%.spvasm
	@mkdir -p $(@D)
	@spirv-as --target-env spv$(or $(shell sed -n 's/^; Version: //p' $<),1.3) $< -o $@

SEEDS_spirv := $(FUZZ)/cases $(BUILD)/corpus

# What a fuzzer has learnt stays in its folder under inputs/, for its next run. The entropic
# schedule would spend four fifths of the SPIR-V fuzzer's time on its own books.
.PHONY: fuzz $(FUZZERS:%=fuzz-%)
fuzz: $(addprefix fuzz-,$(or $(TARGET),$(FUZZERS)))
fuzz-spirv: $(ASSEMBLED_CASES) $(SAMPLE_MODULES)
$(FUZZERS:%=fuzz-%): fuzz-%: $(FUZZ)/%
	@mkdir -p $(FUZZ)/inputs/$* $(FUZZ)/findings
	$< -max_total_time=$(SECONDS) -max_len=8192 -timeout=60 -close_fd_mask=2 \
	    -entropic=0 -print_final_stats=1 \
	    -artifact_prefix=$(FUZZ)/findings/$*- $(FUZZ)/inputs/$* tests/fuzz/seeds/$* $(SEEDS_$*)

$(BUILD)/damage: $(addprefix $(BUILD)/release/,tests/fuzz/damage.o tests/support/mutate.o libshaderstat.a)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

DAMAGED := $(BUILD)/damaged
COPIES := $(or $(COUNT),10000)

.PHONY: test-damage test-limits
test-damage: $(BUILD)/shaderstat $(BUILD)/damage $(filter $(SAMPLE_CORPUS),$(CORPUS))
	@rm -rf $(DAMAGED) && mkdir $(DAMAGED)
	$(BUILD)/damage "$(CORPUS)" $(DAMAGED) $(or $(SEED),1) $(COPIES)
	$< run $(DAMAGED) --verify -o $(DAMAGED).csv
	$(BUILD)/damage $(DAMAGED).csv $(COPIES)

# The same program is a unit test, without the clock, the cap on memory and the costly inputs.
test-limits: $(BUILD)/shaderstat $(BUILD)/checked/tests/fuzz/test_limits $(filter $(SAMPLE_CORPUS),$(CORPUS))
	SHADERSTAT=$(abspath $<) $(BUILD)/checked/tests/fuzz/test_limits "$$(realpath -e "$(CORPUS)")"
