#!/usr/bin/env bats
load helpers

SITES=$FIXTURES/ir/sites.ll

# Prints the columns $1, without a header, of the sites whose "caller callee" matches $2.
sites() {
	local columns=$1 pattern=$2
	shift 2
	inline-cost "$@" "$SITES" | awk -F '\t' -v pattern="$pattern" 'NR == 1 || $1 " " $2 ~ pattern' |
		pick "$columns" | sed 1d
}

@test "a site's cost and savings add up as worked out by hand" {
	sites callee,cost,call_savings,argument_savings,constant_savings,dead_savings,penalty,net_cost \
		'^plain (twelve|guarded|fill|once)' | is_table 'twelve|90|30|5|0|0|0|55' \
		'guarded|64|30|5|4|60|0|-35' 'fill|3|30|8|0|0|0|-35' 'once|30|30|0|0|0|-15000|-15000'
}

@test "attributes, recursion and a missing body decide alone" {
	sites callee,verdict,reason,net_cost '^plain (forced|barred|endless)|^once' |
		is_table 'outside|never|no_body|' 'forced|always|alwaysinline|' 'barred|never|noinline|' \
			'endless|never|recursive|'
}

@test "the context sets the threshold" {
	sites caller,context,loop_depth,threshold,verdict ' twelve|^endless' |
		is_table 'endless|recursion|0||never' 'plain|plain|0|375|profitable' \
			'looping|loop|2|787|profitable' 'unlikely|cold|0|45|too_costly' \
			'unwinding|landing_pad|0|45|too_costly'
}

@test "so does the optimisation level" {
	for level in 0 1 2 3 s z; do sites threshold,verdict '^plain twelve' -O $level; done |
		is_table '|never' '337|profitable' '337|profitable' '375|profitable' '75|profitable' '5|too_costly'
	sites verdict '^plain forced' -O 0 | is_table always
}

@test "-t shows what another threshold changes" {
	sites verdict,other_verdict '^plain (twelve|fill)' -t 30 |
		is_table 'profitable|too_costly' 'profitable|profitable'
	inline-cost -s -t 30 "$SITES" | pick name,size,sites,inlined,added,inlined_change,added_change |
		sed -n 2p | is_table 'twelve|13|4|2|18|-1|-9'
}

@test "-s follows LLVM's verdicts, and -b shares the unit's time by the code that is left" {
	table 'unit|caller|callee|verdict' 'a|unlikely|twelve|profitable' 'b|plain|twelve|never' >remarks.tsv
	table 'unit|backend_ms' 'a|116' 'b|7' >cgus.tsv
	inline-cost -s -u a -r remarks.tsv -b cgus.tsv "$SITES" 2>warning | pick unit,name,inlined,added,added_ms |
		sed -n 2p | is_table 'a|twelve|3|27|54.000000' # 58 instructions are left
	grep -q '^inline-cost: remarks.tsv: only 1 of 11 sites have a remark' warning
}

@test "the user's weights replace the built-in ones" {
	table 'name|weight' 'mul|100' 'large_callee|3' 'size_percent|200' 'copy_percent|1' >weights.tsv
	sites cost,penalty,verdict '^plain twelve' -w weights.tsv | is_table '1230|56|too_costly'
	inline-cost -W -w weights.tsv | grep '^mul' | is_table 'mul|100'
	inline-cost -W -w nvptx >nvptx.tsv
	diff <(inline-cost -w nvptx "$SITES") <(inline-cost -w nvptx.tsv "$SITES")
}

@test "NVPTX is told by its triple: barriers, atomics and divergent branches weigh more" {
	cat >kernel.ll <<-'END'
		target triple = "nvptx64-nvidia-cuda"
		define void @kernel(ptr %p) {
		start:
		  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
		  %first = icmp eq i32 %thread, 0
		  br i1 %first, label %count, label %done
		count:
		  %old = atomicrmw add ptr %p, i32 1 monotonic
		  br label %done
		done:
		  call void @llvm.nvvm.barrier0()
		  ret void
		}
	END
	llparse kernel.ll | pick cost | is_table cost $((1 + 3 + 5 + 50 + 50 + 100))
	llparse -w cpu kernel.ll | pick cost | is_table cost $((5 + 3 + 1 + 5 + 5))
}

@test "it agrees with LLVM on a real program, and better than always saying yes" {
	local rustc=(rustc --edition 2021 -Copt-level=3 -Ccodegen-units=1 "$FIXTURES/ir/words.rs")
	"${rustc[@]}" --emit=llvm-ir -Cno-prepopulate-passes -Cpasses=name-anon-globals
	"${rustc[@]}" --emit=obj -Cremark=inline 2>&1 | llparse -r >remarks.tsv
	read -r _ judged agreement always_yes < <(inline-cost -a -r remarks.tsv words.ll | sed 1d)
	holds "$judged > 300 && $agreement >= 0.85 && $agreement > $always_yes"
}

@test "functions that double at every level stay within bounds" {
	awk 'BEGIN {
		for (i = 1; i <= 200; i++)
			printf "define void @f%d() #0 {\n  call void @f%d()\n  call void @f%d()\n  ret void\n}\n", i, i - 1, i - 1
		print "attributes #0 = { alwaysinline }"
	}' | inline-cost -s | pick size | sed -n 2p | is_table 10000000000
}

@test "IR that was optimised already gets a warning" {
	rustc --edition 2021 -O -Ccodegen-units=1 --emit=llvm-ir "$FIXTURES/ir/words.rs"
	inline-cost -s words.ll 2>warning >/dev/null
	grep -q '^inline-cost: words.ll: the IR is optimised, so the calls that were inlined are gone' warning
}

@test "bad weights are refused" {
	table 'name|weight' 'lod|4' >weights.tsv
	refuses 1 "inline-cost: weights.tsv:2: name 'lod' has no weight; 'inline-cost -W' lists those that have" \
		inline-cost -w weights.tsv "$SITES"
	table 'name|weight' 'load|' >weights.tsv
	refuses 1 "inline-cost: weights.tsv:2: weight '' is not a whole number from 0 to a million" \
		inline-cost -w weights.tsv "$SITES"
}

@test "misuse is refused with status 2" {
	refuses 2 "inline-cost: option '-a' needs the remarks that '-r' names" inline-cost -a
	refuses 2 "inline-cost: option '-b' goes only with '-s'" inline-cost -b cgus.tsv
	refuses 2 "inline-cost: option '-O' needs 0, 1, 2, 3, s or z, not '4'" inline-cost -O 4
}
