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
	{script: "usage", reason: "there are more kernels", was: "(avx2|go) kernel", now: "(avx512|avx2|neon|go) kernel"},
	{script: "solve_faults", reason: "Parquet, which was refused, is written",
		was: "exits 2 gridmill solve counted.txt -o out.parquet\nstderr 'out.parquet: cannot write rows as .parquet'\n! exists out.parquet\n"},
	{script: "solve_faults", reason: "a folder, which was refused, is read", was: "exits 2 gridmill solve .\nstderr 'is a folder'\n"},
	{script: "report", reason: "wording: the singular", was: "has 1 cells", now: "has 1 cell"},
	{script: "explain", reason: "wording: a player's words, with whole cell names",
		was: `cells r1, r2, r3, r4, r5, r6 and r7 hold only \{2,3,4,7,8,9\}`,
		now: `r1c5, r2c5, r3c5, r4c5, r5c5, r6c5 and r7c5 can hold only 2, 3, 4, 7, 8 and 9`},
	{script: "explain", reason: "wording: a player's words, with whole cell names",
		was: ` 1  guess: no unit shows anything more, and r1c3 holds {2,3}, so try 2
 2  | row 1: cell c3 holds 2, so 2 leaves c6; c6 must be 3
 3  | column 3: cell r1 holds 2, so 2 leaves r2; r2 must be 3
 4  | column 6: cell r1 holds 3, so 3 leaves r2; r2 must be 2
 5  | solution 1: every cell is filled
 6  back to step 1: 2 in r1c3 leads to no other solution, so any other has 3 there
 7  row 1: cell c3 holds 3, so 3 leaves c6; c6 must be 2
 8  column 3: cell r1 holds 3, so 3 leaves r2; r2 must be 2
 9  column 6: cell r1 holds 2, so 2 leaves r2; r2 must be 3`,
		now: ` 1  guess: no row, column or box shows anything more, and r1c3 is 2 or 3, so try 2
 2  | row 1: r1c3 is 2, so remove 2 from r1c6; r1c6 must be 3
 3  | column 3: r1c3 is 2, so remove 2 from r2c3; r2c3 must be 3
 4  | column 6: r1c6 is 3, so remove 3 from r2c6; r2c6 must be 2
 5  | solution 1: every cell is filled
 6  back to step 1: 2 in r1c3 leads to no other solution, so any other has 3 there
 7  row 1: r1c3 is 3, so remove 3 from r1c6; r1c6 must be 2
 8  column 3: r1c3 is 3, so remove 3 from r2c3; r2c3 must be 2
 9  column 6: r1c6 is 2, so remove 2 from r2c6; r2c6 must be 3`},
}
