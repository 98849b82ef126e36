package specimen

import "github.com/gridmill/gridmill/solver"

// peers lists, for each cell, the others in its row, column or box.
var peers = func() (peers [81][]int) {
	for a := range 81 {
		for b := range 81 {
			sameLine := a/9 == b/9 || a%9 == b%9
			sameBox := a/27 == b/27 && a%9/3 == b%9/3
			if a != b && (sameLine || sameBox) {
				peers[a] = append(peers[a], b)
			}
		}
	}
	return peers
}()

// Clashes reports whether two peers hold the same digit.
func Clashes(g solver.Grid) bool {
	for cell, digit := range g {
		for _, peer := range peers[cell] {
			if digit != 0 && digit == g[peer] {
				return true
			}
		}
	}
	return false
}

// Solves reports whether solution fills the puzzle's blanks within the rules.
func Solves(solution, puzzle solver.Grid) bool {
	for cell, digit := range solution {
		changesGiven := puzzle[cell] != 0 && puzzle[cell] != digit
		if digit < 1 || digit > 9 || changesGiven {
			return false
		}
	}
	return !Clashes(solution)
}

// allowed returns the digits that none of the cell's peers holds, and their number.
func allowed(g *solver.Grid, cell int) (digits [9]uint8, count int) {
	var taken [10]bool
	for _, peer := range peers[cell] {
		taken[g[peer]] = true
	}
	for digit := uint8(1); digit <= 9; digit++ {
		if !taken[digit] {
			digits[count] = digit
			count++
		}
	}
	return digits, count
}

// Solutions returns the grid's solutions, up to limit.
func Solutions(g solver.Grid, limit int) []solver.Grid {
	if Clashes(g) {
		return nil
	}
	return complete(nil, g, limit)
}

// complete appends the solutions of g to found, until that has limit.
func complete(found []solver.Grid, g solver.Grid, limit int) []solver.Grid {
	best, choices, fewest := 0, [9]uint8{}, 10
	for cell := 0; cell < len(g) && fewest > 1; cell++ {
		if g[cell] != 0 {
			continue
		}
		if digits, count := allowed(&g, cell); count < fewest {
			best, choices, fewest = cell, digits, count
		}
	}
	if fewest == 10 {
		return append(found, g)
	}
	for i := 0; i < fewest && len(found) < limit; i++ {
		g[best] = choices[i]
		found = complete(found, g, limit)
	}
	return found
}
