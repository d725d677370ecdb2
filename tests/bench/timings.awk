# awk -f timings.awk UNITS: the data of a cargo-timing.html, in which each unit unblocks a later one.
BEGIN {
	count = ARGV[1] + 0
	print "<html><script>const UNIT_DATA = ["
	for (i = 0; i < count; i++) {
		printf "  {\"i\": %d, \"name\": \"crate-%d\", \"version\": \"1.0.0\", \"target\": \"\",\n", i, i
		printf "   \"start\": %.2f, \"duration\": 1.5, \"rmeta_time\": 1.0,\n", int(i / 8)
		printf "   \"unblocked_rmeta_units\": [%s]}%s\n", i + 8 < count ? i + 8 : "", i + 1 < count ? "," : ""
	}
	print "];</script></html>"
}
