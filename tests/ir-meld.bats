#!/usr/bin/env bats
load helpers

functions() {
	table 'unit|function|def|instructions|hash' \
		'a|big1|big|400|h1' 'a|big2|big|400|h1' 'a|big3|big|190|h2' \
		'a|tiny1|tiny|2|h3' 'a|tiny2|tiny|2|h3' 'a|tiny3|tiny|2|h3' 'a|lone|lone|2|h3' 'a|lone|lone|2|h3' \
		'b|big4|big|400|h1' 'b|slow1|slow|50|h4' 'b|slow2|slow|50|h4'
}

@test "finds planted twins, but not instances that differ in a constant, a callee or data" {
	for flags in -Cdebuginfo=0 -g -Csymbol-mangling-version=v0; do
		rustc --edition 2021 "$flags" --emit=llvm-ir "$FIXTURES/ir/twins.rs"
		llparse twins.ll | ir-meld | pick def,instances,spare |
			is_table 'def|instances|spare' 'twins::same|2|1' 'twins::helper|2|1'
	done
}

@test "only instances of one generic in one unit meld, and a CGU's copy is no instance" {
	functions | ir-meld | pick def,instances,spare,spare_instructions,saves_ms,saves_bytes,worthwhile |
		is_table 'def|instances|spare|spare_instructions|saves_ms|saves_bytes|worthwhile' \
			'big|4|1|400||2000|yes' 'slow|2|1|50||250|yes' 'tiny|3|2|4||20|no'
}

@test "-b ranks by time, and a large share of a short build is not worth it" {
	table 'unit|cgu|backend_ms' 'a|0|60' 'a|1|40' 'b|0|900' >cgus.tsv
	functions | ir-meld -b cgus.tsv | pick def,saves_ms,share,worthwhile |
		is_table 'def|saves_ms|share|worthwhile' 'slow|90.000000|0.09|yes' 'big|40.000000|0.04|no' \
			'tiny|0.400000|0.0004|no'
	functions | ir-meld -t -b cgus.tsv | pick instances,spare,saves_ms |
		is_table 'instances|spare|saves_ms' '10|4|130.400000'
}

@test "-s takes measured bytes, and a function without any saves none" {
	table 'function|bytes' 'big1|900' 'big2|900' 'slow1|70' >sizes.tsv
	functions | ir-meld -s sizes.tsv | pick def,saves_bytes |
		is_table 'def|saves_bytes' 'big|900' 'slow|0' 'tiny|0'
}

@test "times of another build are refused" {
	table 'unit|backend_ms' 'a|1' >cgus.tsv
	refuses 1 "ir-meld: cgus.tsv: no times for unit 'b'; is it from another build?" \
		ir-meld -b cgus.tsv < <(functions)
	table backend_ms 1 >cgus.tsv
	refuses 1 'ir-meld: cgus.tsv: it needs a unit column, as the functions are of several' \
		ir-meld -b cgus.tsv < <(functions)
}
