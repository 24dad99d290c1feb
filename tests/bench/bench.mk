# Speed and memory, each figure beside its goal. It depends on the machine's load, so it is no part
# of `make test`. See docs/results.md.

$(BUILD)/bench: $(patsubst %.c,$(BUILD)/release/%.o,$(wildcard tests/bench/*.c)) \
                $(BUILD)/release/libshaderstat.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lspirv-cross-c-shared $(LIBS) -o $@

ROUNDS ?= 5

# It runs in an empty folder, where no project file applies.
.PHONY: bench
bench: $(BUILD)/bench $(BUILD)/shaderstat $(filter $(SAMPLE_CORPUS),$(CORPUS))
	@corpus=$$(realpath -e "$(CORPUS)") && folder=$$(mktemp -d) && \
	    trap 'rm -r "$$folder"' EXIT && trap 'exit 2' INT TERM && cd "$$folder" && \
	    $(abspath $(BUILD)/bench $(BUILD)/shaderstat) "$$corpus" $(ROUNDS) $(ONLY)
