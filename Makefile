VERSION = 0.1.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
BUILD = build

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wwrite-strings
OWN_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_POSIX_C_SOURCE=200809L -D_FILE_OFFSET_BITS=64 \
	-DVERSION='"$(VERSION)"' -Ilib $(WARNINGS)

HEADERS = $(wildcard lib/*/*.h)
LIB_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard lib/*/*.c))
TOOLS = $(patsubst tools/%.c,$(BUILD)/bin/%,$(wildcard tools/*.c))
PIPELINES = $(patsubst pipelines/%,$(BUILD)/bin/%,$(wildcard pipelines/*))
C_FILES = $(wildcard lib/*/*.[ch] tools/*.c tests/*/*.c)
SCRIPTS = $(shell grep -rlE '^(.!/|. shellcheck shell=)' .ci pipelines tests)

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
	cp $< $@

test: all
	tests/run

lint: $(addprefix tidy/,$(filter %.c,$(C_FILES)))
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x $(SCRIPTS)
	mandoc -Tlint -Wwarning man/*

tidy/%:
	clang-tidy --quiet $* -- $(OWN_FLAGS)

format:
	clang-format -i $(C_FILES)

clean:
	rm -rf $(BUILD)

.PHONY: all test lint format clean
