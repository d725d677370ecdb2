#!/usr/bin/env bats
# Needs lld, nm, and an llvm-profdata of rustc's LLVM version.
load ../helpers

# Prints how many pages of 4 KB in the program $1 hold code of the symbols in the file $2.
pages() {
	nm -S -t d "$1" | awk 'NR == FNR { hot[$1]; next }
		$4 in hot { for (page = int($1 / 4096); page * 4096 < $1 + $2; page++) if (!used[page]++) count++ }
		END { print count }' "$2" -
}

@test "lld accepts the order of a profiled program, whose hot functions then span fewer pages" {
	local profdata
	profdata=llvm-profdata-$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
	awk -f "$FIXTURES/ir/scattered.awk" >app.rs
	local rustc=(rustc --edition 2021 -O -Ccodegen-units=1 app.rs)
	local lld=(-Clink-arg=-fuse-ld=lld '-Clink-arg=-Wl,--fatal-warnings')
	"${rustc[@]}" -Cprofile-generate=runs -o counting && ./counting >expected
	"$profdata" merge -o app.profdata runs
	"${rustc[@]}" -Cprofile-use=app.profdata --emit=llvm-ir -o app.ll
	llparse -p app.ll | cg-order -c 10000 | grep step_ >order.txt
	holds "$(wc -l <order.txt) == 20"

	"${rustc[@]}" "${lld[@]}" -o before
	"${rustc[@]}" "${lld[@]}" -Clink-arg=-Wl,--symbol-ordering-file=order.txt -o after
	./after | diff expected -
	holds "$(pages after order.txt) <= 3 && $(pages before order.txt) >= 15"
}
