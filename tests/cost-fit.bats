#!/usr/bin/env bats
load helpers

points() {
	table 'x|y' '12|3.1' '35|3.9' '80|7.2' '150|6.8' '410|12.5' '990|13.9' '2300|24' '0|1.5' '7|' '|7'
}

# The expected figures are from scipy 1.17.1: stats.linregress on x, sqrt(x), and both logarithms.
@test "the three fits agree with scipy, on the rows that each can use" {
	points | cost-fit x y | is_table 'x|y|fit|n|a|b|r|r2|p|rmse|error_share' \
		'x|y|linear|8|4.72773|0.00882025|0.951053|0.904501|0.000282519|2.14744|0.268382' \
		'x|y|sqrt|8|1.78069|0.450347|0.987276|0.974714|5.10078e-06|1.10499|0.133888' \
		'x|y|power|7|1.13175|0.383865|0.984151|0.963588|6.02248e-05|1.29034|0.136055'
}

@test "an exact law is found, however small its numbers" {
	table 'x|y' '1|3e-9' '4|6e-9' '9|9e-9' '100|3e-8' | cost-fit -m power x y | pick a,b,r2 |
		is_table 'a|b|r2' '3e-09|0.5|1'
}

@test "identity scores a prediction, which a perfect correlation does not save" {
	table 'x|y' '2|1' '4|2' '6|3' | cost-fit -m identity x y | pick r,r2,error_share |
		is_table 'r|r2|error_share' '1|-6|1'
}

@test "-k fits each group, for each X" {
	table 'k|u|v|y' 'b|1|2|2' 'b|2|1|4' 'a|1|0|1' 'a|3|1|2' | cost-fit -k k -m linear u,v y |
		pick k,x,b | is_table 'k|x|b' 'a|u|0.5' 'a|v|1' 'b|u|2' 'b|v|-2'
}

@test "-r appends the residuals" {
	table 'name|x|y' 'a|0|1' 'b|1|4' 'c|2|1' 'd||5' | cost-fit -r -m linear x y |
		is_table 'name|x|y|linear_residual' 'a|0|1|-1' 'b|1|4|2' 'c|2|1|-1' 'd||5|'
	points | cost-fit -r x y | sed -n '1p;9p' | cut -f 4,5 | sed 's/\(\.[0-9]\{4\}\)[0-9]*/\1/' |
		is_table 'sqrt_residual|power_residual' '-0.2806|'
}

@test "what the points leave undefined is empty" {
	table 'x|y' '0.1|1' '0.1|2' '0.1|4' | cost-fit -m linear x y | pick n,b,r,r2,p | is_table 'n|b|r|r2|p' '3||||'
	table 'x|y' '1|1' '2|3' | cost-fit -m linear x y | pick b,r,p | is_table 'b|r|p' '2|1|'
	table 'x|y' | cost-fit x y | is_table 'x|y|fit|n|a|b|r|r2|p|rmse|error_share'
}

@test "a field that is no number is refused" {
	for bad in nan inf 0x10 1.2.3 1e999; do
		run -1 cost-fit x y <(table 'x|y' "1|$bad")
		[[ $output == *":2: y '$bad' "* ]]
	done
}
