VERSION = 0.3.0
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
STEPS = $(patsubst tools/%.c,$(BUILD)/bin/%,$(wildcard tools/steps/*.c))
PIPELINES = $(patsubst pipelines/%,$(BUILD)/bin/%,$(wildcard pipelines/c* pipelines/steps/*))
C_FILES = $(LIB_FILES) $(wildcard tools/*.c tools/steps/*.c tests/*/*.[ch])
SCRIPTS = $(shell grep -rlE '^(.!/bin/(ba)?sh|.!/usr/bin/env ba|. shellcheck shell=)' .ci pipelines tests)

all: $(TOOLS) $(STEPS) $(PIPELINES)

$(BUILD)/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	$(CC) $(OWN_FLAGS) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(BUILD)/libcratetime.a: $(LIB_OBJECTS)
	@rm -f $@
	$(AR) rcs $@ $^

$(TOOLS) $(STEPS): $(BUILD)/bin/%: $(BUILD)/tools/%.o $(BUILD)/libcratetime.a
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
# project's program: scc is also the name of a line counter. No shell has expanded a ~ in PREFIX.
FULL_PREFIX = $(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(patsubst ~%,%,$(PREFIX)),$(PREFIX))
ROOT = $(if $(filter /%,$(firstword $(DESTDIR)$(FULL_PREFIX))),,$(CURDIR)/)$(DESTDIR)$(FULL_PREFIX)
COMMANDS = cratetime cargo-cratetime $(notdir $(TOOLS))
IS_OWN_LINK = readlink "$$link" | grep -q "libexec/cratetime/$${link\#\#*/}$$"
MAN_PATH = "$(ROOT)/share/man/man$${page\#\#*.}"

# An earlier release may have had other programs and pages, so those go first.
install: all
	@link="$(ROOT)/bin/cratetime"; [ ! -e "$$link" ] || $(IS_OWN_LINK) || \
		{ echo "$$link: this is another program; remove it, or name another PREFIX" >&2; exit 1; }
	@$(MAKE) -s uninstall
	umask 022 && mkdir -p "$(ROOT)/bin" "$(ROOT)/libexec/cratetime/steps"
	for file in $(patsubst $(BUILD)/bin/%,%,$(TOOLS) $(STEPS) $(PIPELINES)); do \
		cp "$(BUILD)/bin/$$file" "$(ROOT)/libexec/cratetime/$$file" || exit; \
	done
	chmod -R u+w,go+rX,go-w "$(ROOT)/libexec/cratetime"
	[ -L "$(ROOT)/bin" ] && from="$(ROOT)" || from=..; for name in $(COMMANDS); do \
		[ -e "$(ROOT)/bin/$$name" ] || ln -sf "$$from/libexec/cratetime/$$name" "$(ROOT)/bin/" || exit; \
	done
	umask 022 && cd man && for page in *; do \
		[ -e $(MAN_PATH)/$$page ] || { mkdir -p $(MAN_PATH) && cat $$page >$(MAN_PATH)/$$page; } || exit; \
	done

uninstall:
	for link in "$(ROOT)"/bin/*; do if [ -L "$$link" ] && $(IS_OWN_LINK); then rm "$$link"; fi; done
	for page in "$(ROOT)"/share/man/man[157]/*.[157]; do \
		if grep -qs '^.Os cratetime' "$$page"; then rm "$$page"; fi; \
	done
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
