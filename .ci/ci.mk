# Read after the Makefile, to spare CI work that checks nothing.

# Line numbers are all that a sanitiser's report needs.
CFLAGS += -g1
SANITIZE += -g1

# The release build stands in for the linter's own compile of the same files. An object from an
# earlier build may have had warnings, so all are made afresh.
SHIPPED := $(filter-out $(BUILD)/%,$(MAIN:.c=.o) $(SOURCES:.c=.o))

.PHONY: afresh
$(addprefix $(BUILD)/release/,$(SHIPPED)): afresh
$(addprefix $(BUILD)/release/,$(SHIPPED)): WARNINGS += -Werror
$(addprefix $(BUILD)/lint/,$(SHIPPED)): LINT_COMPILE :=
lint-c: $(addprefix $(BUILD)/release/,$(SHIPPED))
