package datasets_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/solver"
)

// readBoards returns the records of a file, and the file as reversing the digits rewrites it.
func readBoards(text string, blockSize int) (all []boardPair, rewritten string, _ error) {
	r, err := datasets.NewReader(strings.NewReader(text), "f", datasets.Options{})
	if err != nil {
		return nil, "", err
	}
	var records []string
	head, between, tail := r.Layout().Frame()
	p := drain(r, blockSize, func(b *datasets.Block, i int) {
		if b.Records[i].Err != nil {
			err = fmt.Errorf("line %d: %w", b.Records[i].Line, b.Records[i].Err)
			return
		}
		read := boardPair{puzzle: b.Puzzle(i).Clone()}
		if stored := b.StoredBoard(i, &read.solution); stored != nil && b.Layout().HasSolution() {
			err = fmt.Errorf("line %d: solution %w", b.Records[i].Line, stored)
		}
		record, left := b.AppendMapped(nil, i, reverseDigits, nil)
		if len(left) > 0 {
			record = nil
		}
		all, records = append(all, read), append(records, string(record))
	})
	if p.err != nil {
		return nil, "", p.err
	}
	return all, string(head) + strings.Join(records, string(between)) + string(tail), err
}

func reverseDigits(b solver.Board) {
	for c, digit := range b.Cells {
		if digit != 0 {
			b.Cells[c] = uint8(b.Shape.Size()) + 1 - digit
		}
	}
}

func (l sizedLayout) check(text string, want []boardPair, blockSize int) (rewritten string, _ error) {
	got, rewritten, err := readBoards(text, blockSize)
	same := func(a, b boardPair) bool {
		return a.puzzle.Equal(b.puzzle) && (a.solution.Equal(b.solution) || !strings.Contains(l.record, "<s>"))
	}
	if err != nil || !slices.EqualFunc(got, want, same) {
		return "", fmt.Errorf("got %d records of %d, or others (%w), in:\n%.400s", len(got), len(want), err, text)
	}
	return rewritten, nil
}

func TestEverySizeIsReadAndRewrittenInEveryLayout(t *testing.T) {
	files := [][]int{sizes, {9, 4, 16, 4, 9, 6, 8}}
	for _, size := range sizes {
		files = append(files, []int{size}, []int{size, size, size, size})
	}
	for name, l := range sizedLayouts {
		for seed, file := range files {
			if l.oneSize && slices.Min(file) < slices.Max(file) {
				continue
			}
			all := randomPairs(rand.New(rand.NewPCG(uint64(seed), 1)), file...)
			rewritten, err := l.check(l.write(all), all, 1+seed%3)
			if err == nil {
				for _, p := range all {
					reverseDigits(p.puzzle)
					reverseDigits(p.solution)
				}
				_, err = l.check(rewritten, all, 100)
				if err != nil {
					err = fmt.Errorf("rewritten: %w", err)
				}
			}
			if err != nil {
				t.Errorf("%s, %v: %v", name, file, err)
			}
		}
	}
}

func TestADamagedGridOfAnySizeIsNeverPassedOver(t *testing.T) {
	for name, l := range sizedLayouts {
		for _, size := range sizes {
			for place := range 3 {
				all := randomPairs(rand.New(rand.NewPCG(uint64(place), 2)), size, size, size)
				whole := l.grid(all[place].puzzle)
				lost := len(whole)/2 + strings.IndexAny(whole[len(whole)/2:], "123456789ABCD")
				damaged := whole[:lost] + "/" + whole[lost+1:]
				if strings.ContainsAny(whole[lost-1:lost]+whole[lost+1:min(lost+2, len(whole))], "0123456789") && size > 9 {
					continue // half of a number is another
				}
				text := strings.Replace(l.write(all), whole, damaged, 1)
				if got, _, err := readBoards(text, 2); err == nil {
					t.Errorf("%s, size %d: %d records and no fault, with %d damaged:\n%.500s", name, size, len(got), place, text)
				}
			}
		}
	}
}

// What is left of each is a sound small puzzle, which is the worst case.
func TestADamaged9x9IsNeverReadAsASmallerPuzzle(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for _, name := range slices.Sorted(maps.Keys(sizedLayouts)) {
		l := sizedLayouts[name]
		if strings.Contains(l.grid(randomPair(r, 9).puzzle), "\n") || l.oneSize {
			continue // a part of its rows is tried above
		}
		for range 12 {
			all, size := randomPairs(r, 9, 9, 9, 9), sizes[r.IntN(3)]
			cut := randomPair(r, size).puzzle
			if written := l.grid(cut); strings.ContainsAny(written, `]\"`) {
				break // rows show its size
			}
			all[r.IntN(len(all))].puzzle = cut
			if got, _, err := readBoards(l.write(all), 2); err == nil {
				t.Errorf("%s: %d records and no fault, with %v", name, len(got), cut)
			}
		}
	}
}

func TestASizeThatIsCutFromEveryPuzzleIsNotRead(t *testing.T) {
	for _, size := range sizes[:3] {
		var text string
		for _, p := range pairs() {
			text += p.puzzle[:size*size] + "\n"
		}
		if got, _, _ := readBoards(text, 100); len(got) > 0 {
			t.Errorf("%d puzzles of size %d", len(got), size)
		}
	}
}

func TestSymbols(t *testing.T) {
	p := randomPair(rand.New(rand.NewPCG(4, 4)), 16)
	lacking := p.puzzle.Clone() // in hex, it has no 0
	lacking.Cells = []byte(strings.ReplaceAll(string(lacking.Cells), "\x01", "\x00"))
	small := randomPair(rand.New(rand.NewPCG(4, 4)), 4).puzzle
	usual := randomPair(rand.New(rand.NewPCG(4, 4)), 9).puzzle
	hex := inSymbols(".0123456789ABCDEF")
	for _, c := range []struct {
		text, symbols string
		want          solver.Board // none if it is refused
	}{
		{text: hex.flat(lacking)},
		{text: hex.flat(lacking), symbols: "0123456789abcdef", want: lacking},
		{text: hex.flat(lacking) + "," + hex.flat(p.solution), want: lacking},
		{text: hex.flat(lacking) + "\n" + hex.flat(p.puzzle), want: lacking},
		{text: inSymbols(".123456789ABCDEFH").flat(p.puzzle)},
		{text: inSymbols(".123456789ABCDEFH").flat(p.puzzle), symbols: "123456789ABCDEFH", want: p.puzzle},
		{text: inSymbols(".0123").flat(small)},
		{text: inSymbols(".0123").flat(small), symbols: "0123", want: small},
		{text: inSymbols(".ABCDEFGHI").flat(usual), want: usual},
		{text: inSymbols(".WORDPLAYS").flat(usual)},
		{text: inSymbols(".WORDPLAYS").flat(usual), symbols: "WORDPLAYS", want: usual},
		{text: inSymbols(".012345678").flat(usual), symbols: "012345678", want: usual},
	} {
		r, err := datasets.NewReader(strings.NewReader(c.text), "f", datasets.Options{Symbols: c.symbols})
		switch {
		case c.want.Cells == nil && (err == nil || !strings.Contains(err.Error(), "Symbols")):
			t.Errorf("got %v, want a refusal that names Symbols, for %s", err, c.text)
		case c.want.Cells == nil:
		case err != nil:
			t.Errorf("%v, for %s", err, c.text)
		case drain(r, 9).entries[0].Puzzle != c.want.String():
			t.Errorf("another puzzle for %s", c.text)
		}
	}
}

func TestAReplyIsReadForItsPuzzle(t *testing.T) {
	for _, size := range sizes {
		p := randomPair(rand.New(rand.NewPCG(5, 5)), size)
		p.solution.Cells[0] = p.solution.Cells[1] // a wrong answer is readable too
		puzzle, letters := datasets.Board{Board: p.puzzle}, dotted
		if size > 9 {
			puzzle.Symbols = "abcdefghijklmnopqrstuvwxy"[:size]
			if size == 16 {
				puzzle.Symbols = "0123456789abcdef"
			}
			letters = inSymbols("." + strings.ToUpper(puzzle.Symbols))
		}
		for _, grid := range []string{
			letters.flat(p.solution), letters.boxed(p.solution), letters.write(p.solution, " ", "\n"),
			numbers.lists(p.solution), numbers.write(p.solution, " ", " "), `["` + letters.write(p.solution, "", `","`) + `"]`,
		} {
			for _, reply := range []string{grid, "<think>1 2 3 4</think>So the answer is:\n" + grid + "\nDone."} {
				all := datasets.AppendAnswersTo(nil, puzzle, []byte(reply), nil)
				if len(all) != 1 || all[0].Err != nil || !all[0].Board().Equal(p.solution) {
					t.Errorf("%d answers, %v, for %.300s", len(all), all[0].Err, reply)
				}
			}
		}
	}
}

func TestThePaceOfAPipeChangesNoRecordOfAnySize(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for _, name := range slices.Sorted(maps.Keys(sizedLayouts)) {
		for _, size := range sizes {
			text := sizedLayouts[name].write(randomPairs(r, size, size, sizes[r.IntN(4)]))
			cuts := []int{strings.Index(text, "\n") + 1, r.IntN(len(text))}
			if failure := checkPace(t, text, datasets.Options{}, cuts...); failure != "" {
				t.Errorf("%s: %.900s", name, failure)
			}
		}
	}
}

// Whatever is done to a file, the size of the blocks changes nothing, and nothing panics.
func TestMangledFilesOfAnySize(t *testing.T) {
	const inserted = "0123456789AGPXagz.-_ ,|\n[]\"\\"
	r := rand.New(rand.NewPCG(7, 7))
	for _, name := range slices.Sorted(maps.Keys(sizedLayouts)) {
		for range 20 {
			text := []byte(sizedLayouts[name].write(randomPairs(r, sizes[r.IntN(6)], sizes[r.IntN(4)])))
			for range 1 + r.IntN(3) {
				at := r.IntN(len(text))
				text = slices.Replace(text, at, min(at+r.IntN(3), len(text)), inserted[r.IntN(len(inserted))])
			}
			_, small, _ := readBoards(string(text), 1)
			if _, large, _ := readBoards(string(text), 100); small != large {
				t.Fatalf("%s: the blocks matter in:\n%s", name, text)
			}
		}
	}
}

func TestPencilmarks(t *testing.T) {
	marks, solution := strings.Repeat("12.45..89", 81), pairs()[0].solution
	for text, want := range map[string]string{
		marks + "," + solution:                            "1:" + marks + "/s0",
		`{"p": "` + blanks(marks, "0") + `"}`:             "1:" + marks,
		marks + "\n" + marks[1:] + "\n" + "2" + marks[1:]: "1:" + marks + " 2:!…728 characters… 3:!…'2' at position 1",
	} {
		if got := drain(open(t, text, datasets.Options{}), 9).digest(); !matches(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestAnArrayOf16By16IsOneGridOrSixteen(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for _, file := range [][]int{{16}, slices.Repeat([]int{4}, 16)} {
		all, data := randomPairs(r, file...), ""
		for _, p := range all {
			data += string(p.puzzle.Cells)
		}
		text := numpyFile("{'descr': '|u1', 'fortran_order': False, 'shape': (16, 16), }\n", data)
		if _, err := (sizedLayout{}).check(text, all, 9); err != nil {
			t.Error(err)
		}
	}
}

func TestHexDrawnBesideItsSolution(t *testing.T) {
	all, hex := randomPairs(rand.New(rand.NewPCG(9, 9)), 16), inSymbols(".0123456789ABCDEF")
	right, text := strings.Split(hex.boxed(all[0].solution), "\n"), ""
	for i, left := range strings.Split(hex.boxed(all[0].puzzle), "\n") {
		text += left + "   " + right[i] + "\n"
	}
	if _, err := (sizedLayout{record: "<p><s>"}).check(text, all, 9); err != nil {
		t.Error(err)
	}
}

// Full grids are sound puzzles, so a check of them would pass.
func TestSolutionsDoNotStandInForPuzzlesThatLostTheirZeros(t *testing.T) {
	for text, refused := range map[string]bool{
		"puzzle,solution\n2040010000010,3142243113244213\n":          true,
		"2040010000010,3142243113244213\n":                           true,
		`{"x": 2040010000010, "y": 3142243113244213}`:                true,
		"3000002000000130040,634215125643251364463152346521512436\n": true,
		"time,grid\n1718035200000,3142243113244213\n":                false,
		"puzzle,solution\n1,3142243113244213\n":                      false,
	} {
		if _, _, err := readBoards(text, 9); (err != nil) != refused {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
