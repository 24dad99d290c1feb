# A history's size against its run files, and the time of `trend` against reading twenty of them. It
# depends on the machine's load, so it is no part of `make test`. See docs/results.md.

$(BUILD)/generate-run: $(BUILD)/release/tests/history/generate_run.o $(BUILD)/release/libshaderstat.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

.PHONY: history-benchmark
history-benchmark: $(BUILD)/shaderstat $(BUILD)/generate-run
	@scripts/history-benchmark $(abspath $^ $(BUILD)/history-benchmark)
