#!/usr/bin/env bats
load helpers

edges() {
	table 'from|to' 'main|parse' 'parse|expr' 'expr|parse' 'expr|token' 'main|token' 'token|token'
}

# Prints $2 random edges among $1 nodes, from the seed $3.
random_edges() {
	awk -v nodes="$1" -v edges="$2" -v seed="$3" 'BEGIN {
		srand(seed)
		print "from\tto"
		while (edges--) print "n" int(rand() * nodes) "\tn" int(rand() * nodes)
	}'
}

@test "a cycle is one component, and dependencies come first" {
	edges | scc | is_table 'node|component|size' 'token|0|1' 'expr|1|2' 'parse|1|2' 'main|2|1'
}

@test "-e prints each edge between components once" {
	edges | scc -e | is_table 'from|to' '1|0' '2|0' '2|1'
}

@test "the order of the rows makes no difference" {
	random_edges 300 400 1 >edges.tsv
	diff <(scc edges.tsv) <({ head -n 1 edges.tsv && sed 1d edges.tsv | sort; } | scc)
}

@test "a name belongs to its unit" {
	table 'unit|from|to_unit|to' 'lib|f|lib|g' 'test|g||f' 'test|f|lib|f' | scc |
		is_table 'unit|node|component|size' 'lib|g|0|1' 'lib|f|1|1' 'test|f|2|1' 'test|g|3|1'
}

@test "a row without a target names a lone node, and no rows give a header" {
	table 'from|to' 'a|' | scc | is_table 'node|component|size' 'a|0|1'
	table 'from|to' | scc | is_table 'node|component|size'
}

@test "components agree with a transitive closure on random graphs" {
	for seed in 1 2 3 4 5 6 7 8; do
		random_edges 30 $((20 + 6 * seed)) "$seed" >edges.tsv
		scc edges.tsv | awk -F '\t' '
			FNR == 1 { next }
			NR == FNR { reach[$1, $2] = 1; next }
			{ component[$1] = $2; reach[$1, $1] = 1 }
			END {
				for (k in component) for (a in component) for (b in component)
					if (reach[a, k] && reach[k, b]) reach[a, b] = 1
				for (a in component) for (b in component) {
					if ((component[a] == component[b]) != (reach[a, b] && reach[b, a])) exit 1
					if (reach[a, b] && component[a] < component[b]) exit 1
				}
			}' edges.tsv -
	done
}

@test "a chain and a ring of a million nodes need no stack" {
	awk 'BEGIN { print "from\tto"; for (i = 1; i < 1000000; i++) print i "\t" i + 1 }' >chain.tsv
	scc chain.tsv | sed -n '2p;$p' | is_table '1000000|0|1' '1|999999|1'
	table 'from|to' '1000000|1' | scc chain.tsv - | tail -n 1 | is_table '999999|0|1000000'
}

@test "a missing column or an empty source is refused" {
	table 'from|target' 'a|b' >e.tsv
	run -1 scc e.tsv
	[[ $output == "scc: e.tsv:1: "*"'to'"* ]]
	table 'from|to' '|b' >e.tsv
	run -1 scc e.tsv
	[[ $output == 'scc: e.tsv:2: '*from* ]]
}
