// Package lanes solves hundreds of puzzles at once, with one bit for each.
//
// Every candidate of every cell is a machine word, and bit l of all those words
// belongs to the position in lane l. Propagation is then a fixed circuit with no
// branches, which advances 512 positions at once under AVX-512, 256 under AVX2,
// 128 under NEON, and 64 in plain Go on any CPU. Between rounds of the circuit,
// each lane that has come to rest branches, backtracks or takes the next puzzle.
// The few puzzles on which that makes no headway are handed over to package
// matching.
//
// Pencilmarks are searched in the lanes too. Boards of other sizes go to package
// anysize.
//
// The solver is at its best when it holds many more puzzles than it has lanes.
// Since they share every instruction, the time in a result is the puzzle's
// share of the measured time, by the rounds that its own search took.
//
// docs/lanes.md lists the kernels, each of which runs the circuit with one
// instruction set. The rest of this comment is for whoever changes the package.
//
// # The layout
//
// Each of the 729 candidates of a grid is a word, and a lane is one bit of every word.
//
//	                   lane  0 1 2 3 4 5 6 7 ...  255
//	r1c1 may hold a 1        1 0 0 1 1 0 1 0 ...   0      one word
//	r1c1 may hold a 2        0 0 1 1 0 0 1 1 ...   1
//	...                            │
//	r9c9 may hold a 9        1 1 0 0 0 1 0 0 ...   1
//	                               └─ one position
//
// # A round
//
//	           ┌────────────────────────── fill ◄── new puzzles
//	           ▼                             ▲
//	boards ─► slice ─► three sweeps ─► unslice ─► serve ─► results
//	                   ┌───────────────────────┐
//	                   │ digit pass, cell pass │
//	                   └───────────────────────┘
//
// Between rounds a position is a board of 96 bytes, which is cheap to copy and to
// inspect. The circuit works on the same bits sliced, that is, transposed.
//
//	byte    0     1          80    81 ... 91    92, 93
//	     ┌─────┬─────┬─────┬─────┬───────────┬───────────┐
//	     │r1c1 │r1c2 │ ... │r9c9 │ the nines │  a guess  │
//	     └─────┴─────┴─────┴─────┴───────────┴───────────┘
//	      bit d: may hold d+1     a bit a cell
//
// With a byte for each cell, loading a puzzle and reading off a solution are table
// look-ups. Slicing takes two steps. The first transposes bytes, 16 by 16 in a vector
// and 8 by 8 in plain Go. The second transposes the bits of eight words, and is part of
// the circuit. Digit d+1 of cell c ends up in word 9c + d. Under AVX2 that is 23 KiB,
// and fits in the first-level cache with the circuit's flags.
//
// The circuit ends with a report, a bit for each lane in each of four words, and the
// engine serves the lanes by it:
//
//	alive  moved  solved  the lane
//	yes    yes            goes on propagating
//	yes    no     no      guesses; the fourth word, "wide", says how
//	yes    no     yes     counts a solution, then as below
//	no                    backtracks, or takes the next puzzle
//
// A lane has moved if the last sweep left some cell newly single, which means that it has
// one candidate. No sweep has then checked a grid that is full, so the engine checks it,
// and saves a round.
//
// A sweep that only removes candidates does not count as moving, though the next might
// have found a single. So a lane can guess a little early, and it does for about one in
// two thousand puzzles that singles alone solve. Waiting for a sweep that changes nothing
// would slow every search.
//
// # The rules
//
// The digit pass takes the digits from 1 to 9, and for each the three bands, then the
// three stacks. Such a chute is three lines that cross three boxes, and the three cells
// that a line shares with a box are a triad. The digit stands once in each line and each
// box, so it follows one of six orders:
//
//	            box
//	line   ■ · ·    ■ · ·    · ■ ·    · ■ ·    · · ■    · · ■
//	       · ■ ·    · · ■    ■ · ·    · · ■    ■ · ·    · ■ ·
//	       · · ■    · ■ ·    · · ■    ■ · ·    · ■ ·    ■ · ·
//
// A triad is open if one of its cells has the digit as a candidate. An order is possible
// if its three triads are open, and the digit leaves every triad that is in no possible
// order. That takes 21 operations, and finds both kinds of locked candidates. Three
// small rules complete it:
//
//   - In a band, for naked singles: a single cell takes its digit out of its triad's
//     other cells, and closes its row's other triads. The orders then clear its box, and
//     the stack its column.
//   - In a stack, for hidden singles: a cell that is the last in its column is claimed.
//     A box or a row with one cell left gets there too, once the orders have cleared
//     that column.
//   - In a stack, for dead ends: with no possible order, the lane is not alive.
//
// Higher digits leave a claimed cell in their own band step, and so profit within the
// same sweep. The cell pass removes the lower ones: a claimed cell keeps its highest
// candidate. It also finds the single cells, and the empty ones.
//
// A triad is full when three digits have no other place in its line. Before a round's
// last sweep, a triad pass counts them, and in that sweep a full triad is closed to
// every other digit. With four, the lane is not alive.
//
// # Guessing
//
// A guess places a candidate, and the board without that candidate waits its turn. The
// circuit proposes a quick one, at the first cell with a choice, if possible in a triad
// with no single.
//
// A puzzle's first guess is chosen with care, and so is each while the position is wide:
// at least 18 of its rows' 27 triads have a cell that is not single. The best kind is a
// digit that has two open triads in a line, and one cell in one of them. Each half of
// such a guess settles the line's triad, and so closes triads that cross it:
//
//	■ · · │ ○ ○ · │      ■ the guess: the digit goes here, and leaves ○ and ●
//	· ● · │ · · ◆ │      or else it leaves ■ and ◆
//	· ● ● │ · ◆ · │
//	x x x   x   x        the columns' triads that one half closes
//
// It scores 2 for each of those, or 4 if the column then has one triad left. Each of its
// two boxes adds 2 if a cell there has the digit and one other, and 1 if all three lines
// have the digit. It adds 1 if both halves place the digit. Scoring has a byte of each
// word for each board, and a bit for each digit below 9.
//
// # Keeping the lanes busy
//
// A round costs the same however many lanes are busy, so a lane that finishes takes the
// next puzzle at once, from the next batch if need be. Most puzzles are solved in their
// lane's home board. One that needs a guess gets a stack of boards in the same lane: a
// guess copies the top board, and backtracking only steps down.
//
// When no puzzle is ready, the idle lanes help the others. A stack then becomes a job: a
// ring of nodes, in the order in which the search would reach them.
//
//	 first                                                      last
//	┌────────┐   ┌─────────┐   ┌─────────┐   ┌────────┐   ┌─────────┐
//	│ lane 7 │ ─ │ waiting │ ─ │ parked: │ ─ │ lane 9 │ ─ │ waiting │
//	│        │   │         │   │ solved  │   │        │   │         │
//	└────────┘   └─────────┘   └─────────┘   └────────┘   └─────────┘
//	 the search   its stack     what idle lanes are doing ahead of it
//
// Idle lanes work ahead on waiting nodes, the earliest first. That speeds up the end of
// a file, a single hard puzzle, and counting to a high limit. It never changes a row:
//
//   - What becomes of a node depends on its board alone.
//   - A guess inserts its second half right after the node. A dead node passes its
//     guesses and work on to the next.
//   - A solved node is parked. Solutions, guesses, the limit and the budget count only
//     at the front of the ring.
//
// # Work and time
//
// A puzzle's work is the number of rounds that its search would take in one lane. Like
// guesses, rounds count at the front of the ring, so work depends on the puzzle alone:
// not on its neighbours, the kernel or working ahead.
//
// A puzzle's time_ns is its work at a rate that is kept steady, so that runs agree on
// the slowest puzzles:
//
//   - The rate starts from the kernel's quickest round, as if every lane were busy. For
//     about their first 15 ms, all workers use one rate.
//   - Time that this leaves unpaid, such as start-up and idle lanes, raises the rate
//     over some tens of milliseconds.
//   - Time in the feed is left out, and so is a stall in which the thread was off its
//     core.
//
// The shares never exceed the time that the solver ran, and in a long run they add up to
// it. In a run of some milliseconds they fall short. A lone puzzle is charged what it
// would cost in a full batch.
//
// # Heavy tails
//
// The circuit cannot see that, say, three digits have only two cells left in a box, and
// a search can spend millions of guesses below such a position. After 1,000 guesses with
// no new solution, a puzzle is therefore handed over to package matching, which sees
// that at once. It starts again from the givens, with what is left of the budget, and the
// result has the guesses of both. Its work counts 3 rounds for each of those 1,000
// guesses, and 100 for each step of matching. No proper puzzle in the public sets of
// docs/performance.md takes more than 178 guesses.
//
// # Changing it
//
//   - engine.go, serve.go: the loop that fills, runs the kernel and serves.
//   - guess.go, stack.go, account.go: the search in one lane, and its result.
//   - job.go, node.go, ahead.go: the search in several lanes.
//   - intake.go, ledger.go, fallback.go: batches, shares of time, the hand-over.
//   - others.go: other sizes and pencilmarks.
//   - kernel.go, board.go: what a kernel must do, and on what.
//   - kernel_plain.go: the plain kernel, but for its circuit and scoring.
//   - kernel_vector.go, kernel_ARCH.go, board_ARCH.s: the vector kernels' Go side, what
//     they need of the CPU, and their work on one board.
//   - internal/generate: the circuit, slicing and scoring, each described once for all
//     kernels.
//   - internal/compiler: turns a description into code. A file for each instruction set
//     lists its instructions.
//   - circuit_plain.go, choose_plain.go, kernel_*.s: generated, so do not edit them.
//
// A description is Go code that calls And, Load, Loop and the like. The compiler fuses
// gates where the target has three-input ones, and allocates registers, spilling to the
// workspace. With 32 registers, it also keeps a stored word for a later load.
//
//   - A rule is changed in internal/generate alone. It must remove only what is in no
//     solution, whatever the candidates, and a sweep must still kill every full grid
//     that breaks a rule.
//   - The score is changed in internal/generate/choose.go, and in the plain version in
//     choose_test.go.
//   - Guess counts, work, and which of several solutions comes first, change with the
//     rules, the score and the number of sweeps. Nothing may make them depend on the
//     number of lanes, or on what the other lanes hold.
//   - Another instruction set needs a compiler.Target, a routine each for loading and
//     storing, and an entry in vectorKernels. Words of more than 512 bits also need a
//     higher maxLanes. Put a kernel before the others only once the tests have passed on
//     it, natively or emulated.
//
// After a change, generate the kernels. Then test those that this CPU can run, test the
// others under emulation, and compare the speed and the guesses of each:
//
//	go generate ./solver/lanes
//	go test ./solver/lanes/...
//	.ci/run emulated avx512
//	GRIDMILL_CORPUS=FOLDER go test ./solver/lanes -run '^$' -bench Corpus
//
// # Where the time goes
//
// On an AMD EPYC (Zen 3), a profile gives these shares under AVX2:
//
//	corpus              circuit  transposing bytes  scoring  loading and storing  engine
//	kaggle.csv          51%      13%                0%       16%                  20%
//	17-clue.txt         49%      15%                7%       7%                   22%
//	hardest-11plus.txt  53%      13%                17%      0%                   17%
//	multi-solution.txt  49%      13%                10%      3%                   25%
//
// The NEON kernel's figures are counted, not timed. They are the arm64 instructions that
// package lanes runs for a puzzle under qemu, built by Go 1.26.8 (-bench ARMInstructions
// -benchtime 1x):
//
//	corpus              first puzzles  plain Go  NEON    ratio
//	kaggle.csv          4,000          2,710     970     0.36
//	17-clue.txt         2,000          8,660     3,550   0.41
//	hardest-11plus.txt  150            233,000   95,100  0.41
//	multi-solution.txt  2,000          23,700    10,000  0.42
//
// These ideas gain little or nothing:
//
//   - Two or four sweeps a round: four are within 5%. Two are 10 to 20% slower on easy
//     puzzles.
//   - Every other sweep from 9 to 1, or with the stacks first: 6% and 9% more rounds on
//     17 clues.
//   - A triad with only three digits keeps them: 2% fewer rounds, for a second count.
//   - Guessing at a cell with two candidates, scored by its peers: half as many guesses
//     again on hard puzzles.
//   - Scoring the nines too: 3% fewer guesses, for a second pass.
//   - Guessing a triad, not a cell: 5% fewer guesses if hard, 40% more if sparse.
//   - Care in every guess: 2% fewer rounds, but thrice the scoring with many solutions.
//   - Wide from 19 triads: 4% faster with many solutions, but 100 times the guesses on
//     some pencilmarks.
//   - Keeping the AVX-512 workspace within the first-level cache: at most 3% of the
//     circuit.
package lanes
