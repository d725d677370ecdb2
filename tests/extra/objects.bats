#!/usr/bin/env bats
# Object files for other machines. Needs clang and llvm-22.
load ../helpers

@test "monoparse reads Mach-O and each kind of ELF, also from a BSD archive" {
	printf '%s\n' '.text' '.globl NAME' 'TYPE' 'NAME: .fill 48, 1, 0' 'SIZE' >template.s
	for target in arm64-apple-macos x86_64-apple-macos i686-linux-gnu powerpc64-linux-gnu mips-linux-gnu; do
		case $target in
		*apple*) sed 's/NAME/__RNvCs1_3app4main/; /TYPE/d; /SIZE/d' template.s ;;
		*) sed 's/TYPE/.type NAME, %function/; s/SIZE/.size NAME, 48/; s/NAME/_RNvCs1_3app4main/g' template.s ;;
		esac | clang -target $target -c -x assembler -o app-1.app.3-cgu.0.rcgu.o -
		rm -f app.a
		llvm-ar-22 rc --format=bsd app.a app-1.app.3-cgu.0.rcgu.o
		monoparse app.a | pick item,defpath,cgu,bytes | is_table 'item|defpath|cgu|bytes' 'main|app::main|app.3-cgu.0|48'
	done
}

@test "calls and vtables are followed in Mach-O and in each kind of ELF" {
	cat >app.c <<-'END'
		int leaf(void) { return 1; }
		static int method(void) { return leaf(); }
		static int (*const table[])(void) = {method, 0, 0, 0};
		const void *root(void) { return table; }
	END
	for target in arm64-apple-macos x86_64-apple-macos i686-linux-gnu aarch64-linux-gnu riscv64-linux-gnu; do
		clang -target $target -c -ffunction-sections -fdata-sections -fPIC -o app-1.app.3-cgu.0.rcgu.o app.c
		monoparse app-1.app.3-cgu.0.rcgu.o >code.tsv
		tsv-pick -w needs!= -c from=item,id=needs code.tsv | tsv-lookup id item code.tsv | pick from,item | sort |
			is_table 'from|item' 'method|leaf' 'root|method'
	done
}
