# `make test-install` is quick. `make test-release` builds a clone of HEAD and makes the Debian
# package, so it is no part of `make test`. See docs/install.md.

.PHONY: test-install test-release
test: test-install

test-install: all
	MAKE='$(MAKE)' CC='$(CC)' CXX='$(CXX)' tests/install/staged

test-release: deb
	MAKE='$(MAKE)' tests/install/release $(DEB)
