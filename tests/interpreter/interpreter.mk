# The IR interpreter: its command, and its tests.

INTERPRETER_SOURCES := $(filter-out %/main.c tests/interpreter/test_%, \
                         $(wildcard $(addprefix tests/interpreter/,*.c host/*.c lanes/*.c)))
INTERPRETER := $(BUILD)/release/libinterpreter.a $(BUILD)/release/libshaderstat.a

$(BUILD)/release/libinterpreter.a: $(INTERPRETER_SOURCES:%.c=$(BUILD)/release/%.o)
$(BUILD)/checked/libinterpreter.a: $(INTERPRETER_SOURCES:%.c=$(BUILD)/checked/%.o)

$(BUILD)/interpret: $(BUILD)/release/tests/interpreter/main.o $(INTERPRETER)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

# Its unit tests compile GLSL, and need the compiler's library once more, after its own.
INTERPRETER_TESTS := $(patsubst %.c,$(BUILD)/checked/%,$(wildcard tests/interpreter/test_*.c))
$(INTERPRETER_TESTS): $(BUILD)/checked/libinterpreter.a
$(INTERPRETER_TESTS): private LIBS += $(BUILD)/checked/libshaderstat.a $(KHRONOS_LIBS) -lxxhash

DRAWING := tests/interpreter/swiftshader
DRAWN := $(patsubst $(DRAWING)/%,$(BUILD)/drawn/%.spv,$(wildcard $(DRAWING)/*.vert $(DRAWING)/*.frag))

$(BUILD)/drawn/%.spv: $(DRAWING)/% $(DRAWING)/cases.glsl
	@mkdir -p $(@D)
	glslc --target-env=vulkan1.1 -Werror $< -o $@

$(BUILD)/interpret-and-draw: $(patsubst %.c,$(BUILD)/release/%.o,$(wildcard $(DRAWING)/*.c)) \
                             $(BUILD)/release/tests/execution/vulkan.o $(INTERPRETER)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -lvulkan -o $@

.PHONY: test-interpreter
test: test-interpreter
test-interpreter: $(BUILD)/interpret-and-draw $(DRAWN)
	BUILD=$(BUILD) node $(DRAWING)/check.js
