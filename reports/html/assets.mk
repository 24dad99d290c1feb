# Each file in reports/html/assets becomes a C string: page.css is `const char ASSET_page_css[]`.
# A page runs its scripts as one module, so their imports, which serve the linters, are dropped.

ASSETS := $(wildcard reports/html/assets/*.css reports/html/assets/*.js)
SOURCES += $(ASSETS:reports/html/assets/%=$(BUILD)/assets/%.c)

$(BUILD)/assets/%.c: reports/html/assets/% reports/html/assets.mk
	@mkdir -p $(@D)
	@{ echo 'const char ASSET_$(subst .,_,$*)[] = {'; \
	   sed -e '/^import .*;$$/d' -e '/^import /,/;$$/d' $< | od -An -v -tx1 | \
	       sed "s/ \(..\)/'\\\\x\1',/g"; \
	   echo '0};'; } >$@
