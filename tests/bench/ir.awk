# awk -f ir.awk FUNCTIONS: a module of LLVM IR, as rustc leaves it before optimisation, for llparse
# and inline-cost. Each function has a few blocks and calls earlier ones; names are mangled.
function symbol(number,    name) {
	name = "method_" number % 499
	return sprintf("@\"_ZN5bench9subsystem22Container$LT$T$C$A$GT$%d%s17h%016xE\"", length(name), name, number)
}

function block(number, at) {
	printf "bb%d:\n", at
	printf "  %%p%d = getelementptr inbounds i8, ptr %%self, i64 %d\n", at, 8 * int(rand() * 4)
	printf "  %%v%d = load i64, ptr %%p%d, align 8, !noundef !0\n", at, at
	printf "  store i64 %%v%d, ptr %%slot, align 8\n", at
	if (number && rand() < 0.4)
		printf "  call void %s(ptr noundef align 8 %%slot, i64 noundef %d)\n", symbol(int(rand() * number)), at
	printf "  %%c%d = icmp ult i64 %%v%d, %%limit\n", at, at
	printf "  br i1 %%c%d, label %%bb%d, label %%done\n\n", at, at + 1
}

BEGIN {
	srand(1)
	print "source_filename = \"bench\"\n"
	for (number = 0; number < ARGV[1] + 0; number++) {
		printf "define void %s(ptr noalias noundef align 8 %%self, i64 noundef %%limit) {\n", symbol(number)
		print "start:\n  %slot = alloca [8 x i8], align 8\n  br label %bb0\n"
		blocks = 1 + int(rand() ^ 3 * 20)
		for (at = 0; at < blocks; at++)
			block(number, at)
		printf "bb%d:\n  br label %%done\n\ndone:\n  ret void\n}\n\n", blocks
	}
	print "!0 = !{}"
}
