#!/usr/bin/env bats
# shellcheck disable=SC2016
load helpers
load workspace

@test "it passes arguments, streams and the status through" {
	run -7 tether sh -c 'cat; echo "$0"; exit 7' -h <<<in
	[ "$output" = $'in\n-h' ]
	refuses 1 'tether: cannot run ./absent: No such file or directory' tether ./absent
}

@test "ending it kills the command's children too" {
	tether sh -c 'sleep 300 & echo $! >pid; wait' 3>&- &
	eventually test -s pid
	kill $!
	eventually has_ended "$(cat pid)"
}
