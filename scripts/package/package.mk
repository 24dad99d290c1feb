# `make install`, `make uninstall` and `make deb`. See docs/install.md.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
ZSHDIR ?= $(PREFIX)/share/zsh/site-functions

VERSION := $(shell sed -n 's/.*define SHADERSTAT_VERSION "\(.*\)"/\1/p' analyzer/cli/command.h)
SONAME := libshaderstat.so.0
DOCUMENTS := README.md LICENSE $(sort $(shell find docs -type f))
DOCDIR = $(PREFIX)/share/doc/shaderstat

.PHONY: install uninstall deb
all: $(BUILD)/$(SONAME) $(BUILD)/shaderstat.1

# The program and the library share core's objects. The second flag keeps them as fast as without.
$(BUILD)/release/core/%.o: PIC := -fPIC -fno-semantic-interposition

$(BUILD)/$(SONAME): core/library/exports.map \
                    $(patsubst %.c,$(BUILD)/release/%.o,$(filter core/%,$(SOURCES)))
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script,$<,--no-undefined \
	    $(filter %.o,$^) -lxxhash -lm -pthread -o $@

$(BUILD)/shaderstat.1: scripts/package/write-manual $(BUILD)/shaderstat scripts/package/manual.1.in
	$^ >$@

# Calls $(1) with each installed file's place, mode and source.
define each_file
$(call $(1),$(PREFIX)/bin/shaderstat,755,$(BUILD)/shaderstat)
$(call $(1),$(PREFIX)/bin/shaderstat-slurm,755,scripts/shaderstat-slurm)
$(call $(1),$(PREFIX)/include/shaderstat.h,644,core/library/shaderstat.h)
$(call $(1),$(LIBDIR)/$(SONAME),644,$(BUILD)/$(SONAME))
$(call $(1),$(PREFIX)/share/man/man1/shaderstat.1,644,$(BUILD)/shaderstat.1)
$(call $(1),$(PREFIX)/share/man/man1/shaderstat-slurm.1,644,scripts/package/shaderstat-slurm.1)
$(call $(1),$(PREFIX)/share/bash-completion/completions/shaderstat,644,scripts/package/complete.bash)
$(call $(1),$(ZSHDIR)/_shaderstat,644,scripts/package/complete.zsh)
$(foreach file,$(DOCUMENTS),$(call $(1),$(DOCDIR)/$(file),644,$(file)) &&) true
endef
put = install -D -m $(2) $(3) "$(DESTDIR)$(1)"
remove = rm -f "$(DESTDIR)$(1)"

PKG_CONFIG_FILE = $(LIBDIR)/pkgconfig/shaderstat.pc

install: all
	@$(call each_file,put)
	@ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libshaderstat.so"
	@printf '%s\n' "prefix=$(PREFIX)" "libdir=$(LIBDIR)" 'includedir=$${prefix}/include' '' \
	    'Name: shaderstat' 'Description: Translates SPIR-V to WGSL, GLSL, MSL and HLSL' \
	    'Version: $(VERSION)' 'Cflags: -I"$${includedir}"' 'Libs: -L"$${libdir}" -lshaderstat' | \
	    $(call put,$(PKG_CONFIG_FILE),644,/dev/stdin)
	@echo "Installed shaderstat $(VERSION) in $(DESTDIR)$(PREFIX)"

uninstall:
	@$(call each_file,remove)
	@$(call remove,$(LIBDIR)/libshaderstat.so)
	@$(call remove,$(PKG_CONFIG_FILE))
	@[ ! -d "$(DESTDIR)$(DOCDIR)" ] || find "$(DESTDIR)$(DOCDIR)" -type d -empty -delete

DEB = $(BUILD)/shaderstat_$(VERSION)_$(shell dpkg --print-architecture).deb

deb: all
	rm -rf $(BUILD)/deb
	umask 022 && $(MAKE) install DESTDIR=$(BUILD)/deb/debian/shaderstat PREFIX=/usr \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) \
	    ZSHDIR=/usr/share/zsh/vendor-completions
	scripts/package/build-deb $(BUILD)/deb $(VERSION) $(DEB)
