# What the tests of the target `vulkan` need beside the program.

$(BUILD)/checked/fake-vulkan/libvulkan.so.1: tests/vulkan/fake_loader.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -shared -fPIC $< -o $@

$(BUILD)/checked/tests/vulkan/test_fake_driver.run: $(BUILD)/checked/fake-vulkan/libvulkan.so.1
$(BUILD)/checked/tests/vulkan/test_radv.run: $(SAMPLE_MODULES)
