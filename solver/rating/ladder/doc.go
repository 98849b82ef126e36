// Package ladder rates puzzles on the scale of Sudoku Explainer 1.2.1. It solves
// a puzzle as a player would, always with the first technique of a fixed ladder
// that makes progress, and the rating is the value of the hardest step.
//
// Package rating is its public face, and docs/rating.md lists the techniques.
//
// # The finer rules
//
// Unique rectangles and loops share a rung of the ladder. So do the techniques from
// x-cycle to forcing-chain, and so do cell and unit forcing chains. On those rungs, and
// on each from nishio up, the rater takes the step with the lowest value.
//
// A chain adds to its technique's value by its nodes, summed over its branches:
//
//	nodes, up to  6  8    10   14   18   26   34   50   66   98   130  ...
//	adds          0  0.1  0.2  0.3  0.4  0.5  0.6  0.7  0.8  0.9  1.0  ...
//
// A nested chain starts at 9.5 if its inner chains are from x-cycle to forcing-chain, at
// 10.0 if they may also be cell or unit forcing chains, at 10.5 if they are dynamic, and
// at 11.0 if they may be nested themselves.
//
// The rater keeps Sudoku Explainer's quirks. The order of the ladder counts for more than
// value, so a chain of 7.7 is taken even where there is a triplet exclusion of 7.5. Ties
// go by reading order, and some searches skip patterns by where they lie.
//
// In the sample of docs/rating.md#agreement, the pearl and diamond ratings agree wherever
// the rating does. The four ratings that differ are 0.1 low. The likely cause is that
// Sudoku Explainer takes an inner step's removals in no defined order, and the rater in
// reading order.
//
// # The search
//
// The rater takes the same steps as a plain search would, and a test compares the two.
// It is fast because it knows the solution, and only a false candidate can be removed.
//
//   - Singles and locked candidates are read off one bit set of false candidates for each
//     digit. Those that cannot raise the rating are all made at once, since every order
//     ends in the same position. To list the steps it makes them one at a time, which is
//     slower.
//   - Sets and fish are sought only in a unit or digit that has changed, and whose graph
//     has an edge on no cycle.
//   - Static chains, and cell and unit forcing chains, are followed from 64 assumptions at
//     once, one in each bit of a word. That gives the length of every chain, and only the
//     best is traced.
//   - Dynamic and nested chains are followed one assumption at a time, since the scale
//     counts the first derivation and not the shortest. For nested chains, a table of
//     which candidates exclude each other first shows which few assumptions lead anywhere.
//
// These shortcuts for nested chains were measured on the hardest puzzles, and left out:
//
//   - Ending a branch once its latest inner chains are all larger than the best chain.
//     One of them is nearly always small, so it ends one round in 25 and saves no time.
//   - Leaving the candidates without a link out of the search for inner chains: about 5%.
package ladder
