# `make lint` runs every linter, and `make format` lays the sources out as they want.

C_FILES := $(sort $(shell find core analyzer reports tests -name node_modules -prune -o \
                               -name '*.[ch]' -print -o -name '*.[ch]pp' -print))
SHELL_FILES := .ci/run tests/slurm/cluster $(shell find scripts tests/install -type f -perm -u+x) \
               $(wildcard scripts/package/*.bash tests/install/*.bash)
NODE_TOOL := tests/node_modules/.bin/
PRETTIER := $(NODE_TOOL)prettier --log-level warn --config tests/package.json 'tests/**/*.js' $(ASSETS)

.PHONY: lint lint-c lint-format lint-shell lint-js format
lint: lint-format lint-shell lint-js lint-c

lint-c: $(patsubst %,$(BUILD)/lint/%.o,$(basename $(filter %.c %.cpp,$(C_FILES))))

# The static analyser follows this many steps from each function. Its default, 225,000, takes most of
# CI's time on the recursive walks.
ANALYSER_BUDGET := -Xclang -analyzer-config -Xclang max-nodes=40000

# The compiler optimises here, since some of its warnings need that. clang-tidy adds clang's. The
# object file records that both passed, so a second run checks only what changed.
LINT_COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -Werror $(CPPFLAGS) -O2 -MMD -MP -c $< -o $@

$(BUILD)/lint/%.o: %.c .clang-tidy
	@mkdir -p $(@D)
	clang-tidy --quiet --checks='clang-diagnostic-*,-clang-analyzer-*cplusplus.*' $< -- \
	    $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(ANALYSER_BUDGET) -fno-caret-diagnostics
	$(LINT_COMPILE)

$(BUILD)/lint/%.o: %.cpp .clang-tidy
	@mkdir -p $(@D)
	clang-tidy --quiet --checks='clang-diagnostic-*' $< -- $(CXX_LANGUAGE) -fno-caret-diagnostics
	$(CXX) $(CXX_LANGUAGE) -Werror -MMD -MP -c $< -o $@

lint-format: $(CHECKERS)
	clang-format --dry-run --Werror $(C_FILES)
	$(PRETTIER) --check

lint-shell:
	shellcheck $(SHELL_FILES)

lint-js: $(CHECKERS)
	$(NODE_TOOL)eslint --config tests/eslint.config.js tests reports
	$(NODE_TOOL)tsc -p tests
	$(NODE_TOOL)tsc -p reports/html/assets

format: $(CHECKERS)
	clang-format -i $(C_FILES)
	$(PRETTIER) --write
