# The register model against a real compiler's statistics. See docs/results.md.

# make passes variables from its command line on to the shell, which keeps a pattern whole.
.PHONY: calibrate test-calibration
calibrate: $(BUILD)/shaderstat $(CHECKERS) $(filter $(SAMPLE_CORPUS),$(CORPUS))
	@$(NODE) tests/calibration/calibrate.js --statistics="$$STATISTICS" --ssa="$$SSA" \
	    --exclude="$$EXCLUDE" $(call option,minimum,$(MINIMUM)) \
	    $(call option,outliers,$(OUTLIERS)) $(call option,set,$(SET)) $(CORPUS)

# The target `vulkan` against its driver's counts in other pipelines.
.PHONY: calibrate-vulkan
calibrate-vulkan: $(BUILD)/shaderstat $(CHECKERS) $(filter $(SAMPLE_CORPUS),$(CORPUS))
	@$(NODE) tests/calibration/driver.js "$$STATISTICS" $(CORPUS)

test: test-calibration
test-calibration: $(CHECKERS)
	node tests/calibration/self_test.js
