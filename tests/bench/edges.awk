# awk -f edges.awk EDGES [long]: references in no order among a tenth as many names, for scc.
# They have about 40 bytes, or 80 if long.
# Most lead to an earlier name; one in fifty leads to one just after, which closes small cycles.
BEGIN {
	edges = ARGV[1]
	names = int(edges / 10) + 1
	srand(1)
	for (i = 0; i < names; i++)
		name[i] = sprintf(ARGV[2] ? "workspace_crate_%d::subsystem_%d::implementation::{{impl}}[%d]::method_%d" : \
			"crate_%d::module_%d::Type%d::method_%d",
			i % 37, i % 1009, i % 53, i)
	print "from\tto"
	for (i = 0; i < edges; i++) {
		from = int(rand() * names)
		near = rand()
		if (near < 0.02)
			to = (from + 1 + int(rand() * 4)) % names
		else
			to = near < 0.3 && from > 8 ? from - int(rand() * 8) : int(rand() * from)
		print name[from] "\t" name[to]
	}
}
