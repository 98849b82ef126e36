package main

// corrections lists the text of the release's scripts that no longer holds, and
// what holds in its place. Only a corrected wrong result, or wording that is
// meant for people, may be listed: anything else breaks the promise of
// docs/results.md. was must stand exactly once in the script.
var corrections = []struct{ script, reason, was, now string }{
	{script: "bench", reason: "a table for people: all solvers are now six", was: `-count=5 '^  \w+`, now: `-count=6 '^  \w+`},
	{script: "dedup", reason: "a name that promised JSON got CSV", was: "stderr '^distinct.jsonl: whatever its name, it gets the layout of all.csv'\ncmp distinct.jsonl distinct.csv\n"},
	{script: "dedup", reason: "a name that promised CSV got JSON", was: "one.csv.gz\nstderr 'whatever its name'\n", now: "one.csv.gz\n"},
	{script: "check", reason: "wording: of two faults, the name's is now told first", was: "-o baseline.csv.zst\nstderr 'both", now: "-o baseline.csv.zst --format text\nstderr 'both"},
	{script: "usage", reason: "completion offers a new flag too", was: "completion\n--max-guesses\n", now: "completion\n--max-guesses --max-rating\n"},
	{script: "report", reason: "wording: the singular", was: "has 1 cells", now: "has 1 cell"},
}
