VERSION = 0.1.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
BUILD = build

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wwrite-strings
OWN_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_POSIX_C_SOURCE=200809L -D_FILE_OFFSET_BITS=64 \
	-DVERSION='"$(VERSION)"' -Ilib $(WARNINGS)

LIB_FILES = $(wildcard lib/*/*.[ch] lib/*/*/*.[ch])
HEADERS = $(filter %.h,$(LIB_FILES))
LIB_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(filter %.c,$(LIB_FILES)))
TOOLS = $(patsubst tools/%.c,$(BUILD)/bin/%,$(wildcard tools/*.c))
PIPELINES = $(patsubst pipelines/%,$(BUILD)/bin/%,$(wildcard pipelines/*))
C_FILES = $(LIB_FILES) $(wildcard tools/*.c tests/*/*.[ch])
SCRIPTS = $(shell grep -rlE '^(.!/bin/(ba)?sh|.!/usr/bin/env ba|. shellcheck shell=)' .ci pipelines tests)

all: $(TOOLS) $(PIPELINES)

$(BUILD)/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	$(CC) $(OWN_FLAGS) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(BUILD)/libcratetime.a: $(LIB_OBJECTS)
	@rm -f $@
	$(AR) rcs $@ $^

$(TOOLS): $(BUILD)/bin/%: $(BUILD)/tools/%.o $(BUILD)/libcratetime.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm -lpthread

$(PIPELINES): $(BUILD)/bin/%: pipelines/%
	@mkdir -p $(@D)
	cp -f $< $@

demo: all
	cd tests/demo && CARGO_TARGET_DIR="$$PWD/../../$(BUILD)/demo" ../../$(BUILD)/bin/cratetime

test: all
	tests/run

# These need a browser, a linker, databases and other compilers: see .ci/run.
test-extra: all
	tests/run tests/extra

bench: all
	tests/bench/run $(BENCH)

lint: $(addprefix tidy/,$(filter %.c,$(C_FILES)))
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x $(SCRIPTS)
	mandoc -Tlint -Wwarning man/*

tidy/%:
	clang-tidy --quiet $* -- $(OWN_FLAGS)

format:
	clang-format -i $(C_FILES)

# Everything goes in libexec, where the pipelines find it. A link in bin never replaces another
# project's program: scc is also the name of a line counter.
ROOT = $(if $(filter /%,$(firstword $(DESTDIR)$(PREFIX))),,$(CURDIR)/)$(DESTDIR)$(PREFIX)
COMMANDS = cratetime cargo-cratetime $(notdir $(TOOLS))
MAN_PATH = "$(ROOT)/share/man/man$${page\#\#*.}"
IS_FOREIGN_PAGE = { [ -e $(MAN_PATH)/$$page ] && ! grep -q '^.Os cratetime' $(MAN_PATH)/$$page; }

install: all
	mkdir -p "$(ROOT)/bin" "$(ROOT)/libexec/cratetime"
	cp -f $(TOOLS) $(PIPELINES) "$(ROOT)/libexec/cratetime"
	for name in $(COMMANDS); do \
		[ -e "$(ROOT)/bin/$$name" ] || ln -sf ../libexec/cratetime/$$name "$(ROOT)/bin" || exit; \
	done
	cd man && for page in *; do \
		$(IS_FOREIGN_PAGE) || { mkdir -p $(MAN_PATH) && cp -f $$page $(MAN_PATH); } || exit; \
	done

uninstall:
	for name in $(COMMANDS); do \
		[ "$$(readlink "$(ROOT)/bin/$$name")" != ../libexec/cratetime/$$name ] || rm "$(ROOT)/bin/$$name"; \
	done
	cd man && for page in *; do $(IS_FOREIGN_PAGE) || rm -f $(MAN_PATH)/$$page; done
	rm -rf "$(ROOT)/libexec/cratetime"

dist:
	rm -rf $(BUILD)/cratetime-$(VERSION)
	mkdir -p $(BUILD)/cratetime-$(VERSION)
	tar --exclude target -cf - Makefile README.md lib man pipelines tests tools | \
		tar -xf - -C $(BUILD)/cratetime-$(VERSION)
	tar -czf $(BUILD)/cratetime-$(VERSION).tar.gz -C $(BUILD) cratetime-$(VERSION)
	rm -rf $(BUILD)/cratetime-$(VERSION)

clean:
	rm -rf $(BUILD)

.PHONY: all demo test test-extra bench lint format install uninstall dist clean
