# Rules for GNU make that make cratetime's tables. See cratetime.mk(5).

cratetime_here := $(dir $(lastword $(MAKEFILE_LIST)))
cratetime_goal := $(.DEFAULT_GOAL)

CRATETIME_BIN ?= $(if $(wildcard $(cratetime_here)mmprof-dump),$(cratetime_here),$(cratetime_here)../build/bin)
CRATETIME_DIR ?= target/cratetime/latest
CRATETIME_FLAGS ?=
CRATETIME_SOURCES ?= $(shell find . -name target -prune -o -name '.?*' -prune -o \
	\( -name '*.rs' -o -name Cargo.toml \) ! -path '*[ :;%]*' -print)
CRATETIME_PROFILES ?= profiles

# $(call cratetime_make,PIPELINE): the target appears only if every stage succeeds.
cratetime_make = bin='$(CRATETIME_BIN)' usage=make; . "$$bin/steps/common.sh"; . "$$bin/steps/symbols.sh"; \
	trap 'rm -f "$@.part"' EXIT; $(1) >'$@.part'; mv '$@.part' '$@'

# A recording. cargo gets job slots of its own, since what else make runs would spoil the times.

cratetime_tables := units symbols edges cgus mono instances names tasks sources features contents

$(CRATETIME_DIR)/build.tsv: $(CRATETIME_SOURCES)
	MAKEFLAGS= MFLAGS= '$(CRATETIME_BIN)/cratetime' record -o '$(CRATETIME_DIR)' $(CRATETIME_FLAGS)

$(cratetime_tables:%=$(CRATETIME_DIR)/%.tsv): $(CRATETIME_DIR)/build.tsv
	@touch -c '$@'

# One profile, made by hand. Its unit is its file's name, and its mono items are in NAME.mono.

cratetime_labels = tool mmprof-dump -u '$(*F)' -g phase,label '$<'
cratetime_costs = profile_costs '$(*F)' '$<' '$(if $(wildcard $*.mono),$*.mono.tsv)' -n '$*.names.tsv'
cratetime_edges = tool mmprof-dump -u '$(*F)' -r '$<' | tool defpath-norm -l -n '$*.names.tsv' -c from,to

%.names.tsv: %.mm_profdata
	$(call cratetime_make,tool mmprof-dump -u '$(*F)' -n '$<')

%.labels.tsv: %.mm_profdata
	$(call cratetime_make,$(cratetime_labels))

%.costs.tsv: %.mm_profdata %.names.tsv
	$(if $(wildcard $*.mono),'$(CRATETIME_BIN)/monoparse' '$*.mono' >'$*.mono.tsv')
	$(call cratetime_make,$(cratetime_costs))

%.edges.tsv: %.mm_profdata %.names.tsv
	$(call cratetime_make,$(cratetime_edges))

.PRECIOUS: %.names.tsv %.labels.tsv %.costs.tsv %.edges.tsv

# A folder of such profiles.

cratetime_each = $(patsubst %.mm_profdata,%.$(1).tsv,$(sort $(wildcard $(CRATETIME_PROFILES)/*.mm_profdata)))
cratetime_inputs = $(or $^,$(error no .mm_profdata file in '$(CRATETIME_PROFILES)'; set CRATETIME_PROFILES))
cratetime_totals = symbol_totals '$(@D)/names.tsv' symbol_kind,name $(cratetime_inputs)

$(CRATETIME_PROFILES)/names.tsv: $(call cratetime_each,names)
	$(call cratetime_make,tool tsv-pick $(cratetime_inputs))

$(CRATETIME_PROFILES)/labels.tsv: $(call cratetime_each,labels)
	$(call cratetime_make,tool tsv-pick $(cratetime_inputs))

$(CRATETIME_PROFILES)/edges.tsv: $(call cratetime_each,edges)
	$(call cratetime_make,tool tsv-pick $(cratetime_inputs))

$(CRATETIME_PROFILES)/symbols.tsv: $(call cratetime_each,costs) | $(CRATETIME_PROFILES)/names.tsv
	$(call cratetime_make,$(cratetime_totals))

.DEFAULT_GOAL := $(cratetime_goal)
