# `make corpus` compiles the sample shaders and packs them into build/corpus.tar.zst. Each folder
# but include/ is a collection. The collection `optimised` holds two of them again, after
# spirv-opt, which turns their variables into phis and values that outlive their scope.

SAMPLES := $(patsubst corpora/%,%,$(filter-out corpora/include/%,$(wildcard corpora/*/*)))
OPTIMISED_SAMPLES := $(addprefix optimised/,$(filter post/% compute/%,$(SAMPLES)))
SAMPLE_MODULES := $(patsubst %,$(BUILD)/corpus/%.spv,$(SAMPLES) $(OPTIMISED_SAMPLES))
SAMPLE_INCLUDES := $(wildcard corpora/include/*)
SAMPLE_CORPUS := $(BUILD)/corpus.tar.zst

.PHONY: corpus
corpus: $(SAMPLE_CORPUS)

$(BUILD)/corpus/%.spv: corpora/% $(SAMPLE_INCLUDES)
	@mkdir -p $(@D)
	glslc --target-env=vulkan1.2 -Werror -Icorpora/include $< -o $@

$(BUILD)/corpus/optimised/%.spv: $(BUILD)/corpus/%.spv
	@mkdir -p $(@D)
	spirv-opt -O $< -o $@

# The folders are prerequisites so that a sample that was renamed or removed leaves the archive.
$(SAMPLE_CORPUS): $(SAMPLE_MODULES) $(wildcard corpora/*/) $(BUILD)/shaderstat
	@rm -f $(filter-out $(SAMPLE_MODULES),$(shell find $(BUILD)/corpus -type f))
	$(BUILD)/shaderstat pack $(BUILD)/corpus -o $@

# The base run turns off the techniques that the defaults use, so the comparison shows their worth.
.PHONY: demo
demo: $(BUILD)/shaderstat $(SAMPLE_CORPUS)
	$< run $(SAMPLE_CORPUS) -o $(BUILD)/base.csv \
	    --set bake=loads --set spill=per-use --set vector-writes=partial \
	    --set cse=local --set copy-prop=local
	$< run $(SAMPLE_CORPUS) -o $(BUILD)/head.csv
	@echo
	$< compare $(BUILD)/base.csv $(BUILD)/head.csv
	@echo
	$< summary $(BUILD)/head.csv
	$< compare $(BUILD)/base.csv $(BUILD)/head.csv -o $(BUILD)/demo.html
	@echo
	@echo "For the comparison with charts, open $(abspath $(BUILD))/demo.html in a browser."
