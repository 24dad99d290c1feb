# How often a change in time is claimed falsely, and how often a real one is found. It depends on
# the machine's load, so it is no part of `make test`. See docs/results.md.

$(BUILD)/shaderstat-slowed: $(BUILD)/release/tests/timing/slowdown.o \
                            $(MAIN:%.c=$(BUILD)/release/%.o) $(BUILD)/release/libshaderstat.a
	$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--wrap=compiler_load,--wrap=compiler_compile $^ $(LIBS) -o $@

TRIALS ?= 20

.PHONY: timing-benchmark
timing-benchmark: $(BUILD)/shaderstat $(BUILD)/shaderstat-slowed $(CORPUS)
	@scripts/timing-benchmark $(abspath $^) $(TRIALS)
