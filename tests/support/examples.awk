# awk -v folder=DIR -f examples.awk PAGE: turns the examples of a manual page or README into scripts.
#
# For the Nth block that has commands, it writes DIR/N.sh. A block that starts with "$ cat FILE" brings
# its own input, and DIR/N.out is then what it must print. Other blocks only have to succeed.

function finish_file() {
	if (file != "")
		print "END_OF_FILE" >script
	file = ""
}

function start_command(command) {
	finish_file()
	if (script == "") {
		script = folder "/" ++blocks ".sh"
		expected = command ~ /^cat [^ |]+$/ ? folder "/" blocks ".out" : ""
		split("", seen)
		if (expected != "")
			printf "" >expected
	}
	if (expected != "" && command ~ /^cat [^ |]+$/ && !index(seen["commands"], substr(command, 5))) {
		file = substr(command, 5)
		print "mkdir -p \"$(dirname " file ")\"; cat >" file " <<'END_OF_FILE'" >script
	} else {
		print command >script
		seen["commands"] = seen["commands"] " " command
	}
	continues = command ~ /[\\|]$/
}

/^\.Bd -literal|^```console/ { in_block = 1; script = ""; next }
/^\.Ed|^```/ { finish_file(); in_block = 0 }
!in_block { next }
FILENAME !~ /\.md$/ { gsub(/\\&/, ""); gsub(/\\\(aq/, "'"); gsub(/\\e/, "\\") }
continues { print >script; continues = /[\\|]$/; next }
/^\$ / { start_command(substr($0, 3)); next }
file != "" { print >script; next }
script != "" && expected != "" { print >expected }
