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
