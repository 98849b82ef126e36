// Package bench measures solvers against each other: those of the registry, and any
// other program. docs/benchmarking.md says how to read the figures, and their bias.
//
// # Method
//
//  1. Sample. Puzzles are drawn from the whole file and put in random order. Each is
//     shuffled by a random symmetry, so no solver gains from how a file orders its cells
//     or digits. A small file is dealt several times over. All of this is in memory
//     before any timing.
//  2. Verification. Each solver answers the whole sample, untimed, for up to ten seconds
//     or [Config.Time] if that is longer. A solution must keep the givens and the rules.
//     A status and a count must agree with those of the default solver. A solver that
//     errs once gets an error and no time, and package faults finds the puzzle.
//  3. Prefix. Each solver is timed on the first puzzles of the sample, its prefix: as
//     many as one worker finishes within a round, out of 1, 2, 5, 10, 20 and so on. The
//     fastest solver is also timed on each shorter prefix, so a ratio always compares
//     the same puzzles.
//  4. Warm-up. Each solver runs until it is known how many passes over its prefix fill a
//     round. The passes are fed without a break, so a solver that holds hundreds of
//     puzzles at once reaches its steady state. Workers share one queue.
//  5. Rounds. The solvers take turns, and each round starts one solver later. A round is
//     timed by the wall clock. Its answers are verified too, with the clock stopped.
//  6. Statistics. Package benchmark takes medians, intervals and the Mann-Whitney U test
//     from golang.org/x/perf/benchmath, as benchstat does. A ratio's interval comes from
//     the ratios round by round, so a drift in the machine's speed cancels.
//
// # Bias
//
// A short prefix is a poor sample, and tends to end just before a puzzle that would take
// long. Both make a slow solver look faster, and so does giving up, since an undecided
// puzzle counts as done. A solver whose prefix fills under a tenth of a round has
// stalled on the next puzzles, and is ranked last with a warning.
//
// A puzzle's time in the percentiles is its best in any round, so they show hard puzzles
// and not a busy machine.
//
// The clock also stops to verify after every 131,072 puzzles a worker. Package lanes
// drains and refills then, and at the end of each round. That costs it most on hard
// puzzles with a short [Config.Time].
//
// A solver of the registry that hangs and ignores its context fails, but Go cannot stop
// it. It goes on using a core while the others are timed.
package bench
