package main

// corrections lists the text of the release's scripts that no longer holds, and
// what holds in its place. Only a corrected wrong result, or wording that is
// meant for people, may be listed: anything else breaks the promise of
// docs/results.md. was must stand exactly once in the script.
var corrections = []struct{ script, reason, was, now string }{
	{script: "bench", reason: "a table for people: all solvers are now six", was: `-count=5 '^  \w+`, now: `-count=6 '^  \w+`},
	{script: "report", reason: "wording: the singular", was: "has 1 cells", now: "has 1 cell"},
}
