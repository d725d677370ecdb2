#!/usr/bin/env bats
load helpers

workspace() {
	table 'unit|kind|deps|frontend_ms|cost_ms' 'ext/lib|lib||500|900' 'gen/run|run|||7' \
		'core/lib|lib|ext/lib|10|30' 'db/lib|lib|core/lib,gen/run|20|50' 'ui/lib|lib|core/lib|20|40' \
		'app/bin|bin|db/lib,ui/lib|5|10' >units.tsv
	table 'unit|file' 'core/lib|core/src/lib.rs' 'db/lib|db/src/lib.rs' 'ui/lib|ui/src/lib.rs' \
		'app/bin|src/main.rs' 'db/lib|db/src/../../shared.txt' 'ui/lib|shared.txt' 'gen/run|db/schema' >sources.tsv
}

rebuilds() {
	rebuild "$@" units.tsv sources.tsv | sed 's/\.000000//g'
}

@test "the readers of a file rebuild, and all that depends on them" {
	workspace
	rebuilds -f core/src/lib.rs | is_table 'unit|kind|cause|start_ms|finish_ms' 'core/lib|lib|file|0|30' \
		'db/lib|lib|dependency|10|60' 'ui/lib|lib|dependency|10|50' 'app/bin|bin|dependency|60|70'
	rebuilds -s -j 1 -f core/src/lib.rs | is_table 'file|rebuilds|total_ms|wait_ms' 'core/src/lib.rs|4|130|130'
}

@test "a file may have several readers and spellings, and a folder stands for its files" {
	workspace
	rebuilds -f ./shared.txt | pick unit,cause |
		is_table 'unit|cause' 'db/lib|file' 'ui/lib|file' 'app/bin|dependency'
	rebuilds -f db/schema/new.sql | pick unit | is_table unit gen/run db/lib app/bin
}

@test "without a file the workspace's units are ranked by the wait" {
	workspace
	rebuilds | is_table 'unit|rebuilds|total_ms|wait_ms' 'core/lib|4|130|70' 'db/lib|2|60|60' \
		'ui/lib|2|50|50' 'app/bin|1|10|10'
}

@test "a file that no unit reads is refused" {
	workspace
	refuses 1 "rebuild: sources.tsv: no unit of this build reads 'db/schemas.rs'; name a source of the workspace, or record a build that includes it" \
		rebuild -f db/schemas.rs units.tsv sources.tsv
}
