# The pages, in headless Chromium. `make test-pages ONLY=summary` runs the files with that in their name.

.PHONY: test-pages
test: test-pages

test-pages: $(TESTED) $(CHECKERS)
	$(NODE) tests/pages/run.js $(wildcard tests/pages/*$(ONLY)*.test.js)

# Renews the picture in the README.
.PHONY: picture
picture: demo $(CHECKERS)
	node tests/pages/picture.js $(BUILD)/demo.html docs/comparison.png
