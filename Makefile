# `make` builds build/shaderstat. The other targets are listed in docs/development.md.

BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wundef -Wvla
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
LANGUAGE := -std=c11 -D_GNU_SOURCE -I.
LIBS := -larchive -lzstd -lz -lcsv -lcjson -lxxhash -lsqlite3 -lSPIRV-Tools -lstdc++ -lresolv -lm

MAIN := analyzer/cli/main.c
SOURCES := $(filter-out $(MAIN),$(sort $(shell find core analyzer reports -name '*.c')))

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/shaderstat

include reports/html/assets.mk

# Two builds of the same sources: optimised for users, and under ASan and UBSan for the tests.
$(BUILD)/release/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(PIC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/checked/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(SANITIZE) -MMD -MP -c $< -o $@

$(BUILD)/release/libshaderstat.a: $(SOURCES:%.c=$(BUILD)/release/%.o)
$(BUILD)/checked/libshaderstat.a: $(SOURCES:%.c=$(BUILD)/checked/%.o)
%.a:
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/shaderstat: $(MAIN:%.c=$(BUILD)/release/%.o) $(BUILD)/release/libshaderstat.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/checked/shaderstat: $(MAIN:%.c=$(BUILD)/checked/%.o) $(BUILD)/checked/libshaderstat.a
	$(CC) $(SANITIZE) $(LDFLAGS) $^ $(LIBS) -o $@

clean:
	rm -rf $(BUILD)

include corpora/corpora.mk tests/tests.mk tests/interpreter/interpreter.mk
include tests/calibration/calibration.mk tests/timing/timing.mk tests/slurm/slurm.mk scripts/lint.mk
include tests/vulkan/vulkan.mk tests/pages/pages.mk tests/bench/bench.mk
include tests/history/history.mk tests/fuzz/fuzz.mk scripts/package/package.mk tests/install/install.mk
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
