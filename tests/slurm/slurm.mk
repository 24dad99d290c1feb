# scripts/shaderstat-slurm on a real Slurm. It installs packages and needs root, so it is no part of
# `make test`. See docs/development.md.

.PHONY: test-slurm
test-slurm: $(BUILD)/shaderstat $(filter $(SAMPLE_CORPUS),$(CORPUS))
	scripts/install slurm
	$(if $(filter 0,$(shell id -u)),,sudo) tests/slurm/cluster $< "$(CORPUS)"
