# shellcheck shell=sh
# The benchmarks' inputs, made in the current folder at $scale times the usual size.

: "${here:?}"

sized() {
	awk -v usual="$1" -v scale="${scale:?}" 'BEGIN { print int(usual * scale + 0.999) }'
}

# profile NAME MODULES EVENTS FLAG...: compiles a generated crate into NAME.mm_profdata.
profile() {
	name=$1 events=$3
	awk -f "$here/crate.awk" "$(sized "$2")" >"$name.rs"
	shift 3
	RUSTC_BOOTSTRAP=1 rustc --edition 2021 --crate-type lib --crate-name big -Awarnings "$name.rs" \
		--out-dir "$name.out" -Zself-profile="$name.out" -Zself-profile-events="$events" "$@"
	mv "$name.out"/*.mm_profdata "$name.mm_profdata"
}

make_mono_lines() {
	need p.mono
	awk -v left="$(sized 100000000)" '{ line[NR] = $0 }
		END { for (i = 0; left > 0; left -= length(text) + 1) print text = line[1 + i++ % NR] }' p.mono >big.mono
}

make_recording() {
	mkdir large
	awk -v DIR=large -v UNITS="$(sized 2000)" -v SYMBOLS="$(sized 130000)" \
		-f "$here/../fixtures/large-recording.awk"
	awk -v DIR=large -f "$here/deepen.awk" large/units.tsv large/symbols.tsv
}

# The same units, of which a tenth are members.
make_members() {
	need large
	mkdir members
	cp large/build.tsv members
	awk '{ print $0 "\t" (NR == 1 ? "member" : NR % 10 == 0) }' large/units.tsv >members/units.tsv
}

make_stacks() {
	awk -v count="$(sized 100000)" 'BEGIN {
		for (i = 0; i < count; i++)
			print "main;f" int(i / 1000) ";g" int(i / 10) ";h" i, 1 + i * 7919 % 50000 }' >stacks.txt
}

# Crates with next to no code, so that the recorder's own work shows.
make_workspace() {
	mkdir workspace
	printf '[workspace]\nresolver = "2"\nmembers = ["c*"]\n' >workspace/Cargo.toml
	left=$(sized 10)
	while [ "$left" -gt 0 ]; do
		crate=c$left left=$((left - 1))
		mkdir -p "workspace/$crate/src"
		printf '[package]\nname = "%s"\nversion = "0.1.0"\nedition = "2021"\n' "$crate" >"workspace/$crate/Cargo.toml"
		echo 'pub fn next(n: u32) -> u32 { n + 1 }' >"workspace/$crate/src/lib.rs"
	done
}

# Makes an input, unless it is there.
need() {
	[ ! -e "$1" ] || return 0
	case $1 in
	p.mm_profdata | p.mono) profile p 110 default,args -Zprint-mono-items >p.mono ;;
	hits.mm_profdata) profile hits 480 default,args,query-cache-hit --emit dep-info,metadata ;;
	names.tsv) need hits.mm_profdata && mmprof-dump -u big -n hits.mm_profdata >"$1" ;;
	references.tsv) need hits.mm_profdata && mmprof-dump -u big -r hits.mm_profdata >"$1" ;;
	costs.tsv) need p.mm_profdata && mmprof-dump -u big -g phase,owner,cgu,label p.mm_profdata >"$1" ;;
	cgus.tsv) need costs.tsv && tsv-sum -k cgu self_ms costs.tsv >"$1" ;;
	items.tsv) need p.mono && monoparse p.mono >"$1" ;;
	unit.tsv) printf 'unit\tcrate\tdeps\tfrontend_ms\tbackend_ms\nbig\tbig\t\t9\t9\n' >"$1" ;;
	queue.tsv)
		printf 'jobs\tcores\twall_ms\n2\t2\t1000\n' >queue-build.tsv
		awk -f "$here/units.awk" "$(sized 200)" | tsv-pick -c unit,capture=kind,frontend_ms >"$1"
		;;
	big.mono) make_mono_lines ;;
	edges.tsv) awk -f "$here/edges.awk" "$(sized 2000000)" >"$1" ;;
	long-edges.tsv) awk -f "$here/edges.awk" "$(sized 2000000)" long >"$1" ;;
	units.tsv) awk -f "$here/units.awk" "$(sized 2000)" >"$1" ;;
	path.tsv) need units.tsv && critpath units.tsv |
		tsv-pick -c unit,package=unit,version=kind,kind,member=critical,startup_ms=frontend_ms,cost_ms,start_ms,finish_ms,critical >"$1" ;;
	timing.html) awk -f "$here/timings.awk" "$(sized 2000)" >"$1" ;;
	big.ll) awk -f "$here/ir.awk" "$(sized 10000)" >"$1" ;;
	remedies.tsv) need large && remedy-find large >"$1" ;;
	priced.tsv) need remedies.tsv && remedy-price large remedies.tsv >"$1" ;;
	instances.tsv) need p.mm_profdata && monoparse p.out/*.rlib |
		tsv-pick -c id,item,def,symbol=defpath,needs,self_ms=size >"$1" ;;
	members) make_members ;;
	large*) make_recording ;;
	tangle) mkdir "$1" && awk -f "$here/tangle.awk" "$(sized 130000)" "$1" ;;
	stacks.txt) make_stacks ;;
	calls.tsv) need stacks.txt && stackparse stacks.txt >"$1" ;;
	functions.tsv) need big.ll && llparse big.ll >"$1" ;;
	workspace) make_workspace ;;
	esac
}
