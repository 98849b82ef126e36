package main

// A cell is the addresses of one cell's words.
type cell struct{ low, nine, single, free address }

func (c circuit) eachCell(body func(cell)) {
	c.Loop(cells, walks{c.workspace.By(digits), c.workspace.By(1)}, func(at []address) {
		body(cell{at[0], at[0].Plus(8), at[1].Plus(single), at[1].Plus(free)})
	})
}

// enter finishes slicing each cell, and finds the singles.
func (c circuit) enter() {
	ones, masks := c.Bytes(0xff), c.swapMasks()
	c.eachCell(func(at cell) {
		x := c.transpose(c.loadEight(at.low, 1), masks)
		c.storeEight(at.low, 1, x)
		once, twice, previous := value(nil), value(nil), c.Load(at.nine)
		for _, digit := range x {
			once, previous = c.union(once, previous), digit
			twice = c.Twice(once, twice, digit)
		}
		c.Store(at.single, c.Xor(twice, ones))
		c.Store(at.free, ones)
	})
}

// cellPass settles the claimed cells, and finds the singles.
func (c circuit) cellPass() {
	ones := c.Bytes(0xff)
	c.eachCell(func(at cell) {
		x, _, isSingle := c.settle(at, ones)
		c.storeEight(at.low, 1, x)
		c.Store(at.single, isSingle)
		c.Store(at.free, ones)
	})
}

// leave is a cell pass that reports on each lane, and begins to unslice.
func (c circuit) leave() {
	ones, masks := c.Bytes(0xff), c.swapMasks()
	allFilled := c.Variable(c.Load(c.workspace.Plus(alive)))
	anyMoved := c.Variable(c.Bytes(0))
	c.eachCell(func(at cell) {
		x, some, isSingle := c.settle(at, ones)
		c.Set(allFilled, c.And(allFilled, some))
		c.Set(anyMoved, c.Or(anyMoved, c.Xor(isSingle, c.Load(at.single))))
		c.Store(at.single, isSingle)
		c.storeEight(at.low, 1, c.transpose(x, masks))
	})
	c.Store(c.workspace.Plus(alive), allFilled)
	c.Store(c.workspace.Plus(moved), anyMoved)
}

// countOpenTriads reports on the lanes that have none, and on those that are
// wide. The count starts so high that wideFrom of them bring it to 32.
func (c circuit) countOpenTriads() {
	ones, count := c.Bytes(0xff), counter{routine: c.routine}
	for worth := 1; worth < 32; worth *= 2 {
		if (32-wideFrom)&worth != 0 {
			count.add(worth, ones)
		}
	}
	allSingle := ones
	for first := 0; first < cells; first += 3 {
		closed := c.And(c.And(c.isSingle(first), c.isSingle(first+1)), c.isSingle(first+2))
		allSingle = c.And(allSingle, closed)
		count.add(1, c.Xor(closed, ones))
	}
	c.Store(c.workspace.Plus(solved), allSingle)
	c.Store(c.workspace.Plus(wide), count.total()[5])
}

// proposeGuess leaves a quick guess in each board: any digit of the first cell
// whose row's triad has no single, or else of the first cell that is not single.
func (c circuit) proposeGuess() {
	ones := c.Bytes(0xff)
	looking, number := ones, [8]value{7: c.Bytes(0)}
	takeUnless := func(cell int, unfit value) {
		taken := c.AndNot(looking, unfit)
		looking = c.And(looking, unfit)
		for i := range number {
			if cell>>i&1 != 0 {
				number[i] = c.union(number[i], taken)
			}
		}
	}
	for first := 0; first < cells; first += 3 {
		takeUnless(first, c.Or(c.Or(c.isSingle(first), c.isSingle(first+1)), c.isSingle(first+2)))
	}
	for cell := range cells {
		takeUnless(cell, c.isSingle(cell))
	}
	c.storeEight(c.workspace.Plus(guessCell*digits), 1, c.transpose(number, c.swapMasks()))
	for i := range 8 {
		c.Store(c.workspace.Plus(guessDigits*digits+i), ones)
	}
}

func (c circuit) isSingle(cell int) value { return c.Load(c.workspace.Plus(single + cell)) }

// settle returns a cell's eight low digits, whether it has any candidate, and
// whether it is single. A claimed cell keeps its highest candidate: the digit pass
// has already removed every digit above the one that claimed it.
func (c circuit) settle(at cell, ones value) (x [8]value, some, isSingle value) {
	isFree := c.Load(at.free)
	twice, some := value(nil), c.Load(at.nine)
	for d := 7; d >= 0; d-- {
		digit, higher := c.Load(at.low.Plus(d)), some
		twice, some = c.Twice(higher, twice, digit), c.Or(higher, digit)
		x[d] = c.AndNot(digit, c.AndNot(higher, isFree))
	}
	return x, some, c.Xor(c.And(twice, isFree), ones)
}

// nines walks over the bytes that hold the ninth digit, and over the ninth words
// of the eight cells that each covers.
func (c circuit) nines() walks {
	return walks{c.workspace.Plus(cells * digits).By(digits), c.workspace.Plus(8).By(8 * digits)}
}

func (c circuit) sliceNines() {
	masks := c.swapMasks()
	c.Loop(nineBytes, c.nines(), func(at []address) {
		c.storeEight(at[1], digits, c.transpose(c.loadEight(at[0], 1), masks))
	})
}

func (c circuit) unsliceNines() {
	masks := c.swapMasks()
	c.Loop(nineBytes, c.nines(), func(at []address) {
		c.storeEight(at[0], 1, c.transpose(c.loadEight(at[1], digits), masks))
	})
}

func (c circuit) swapMasks() [3]value { return [3]value{c.Bytes(0x55), c.Bytes(0x33), c.Bytes(0x0f)} }

// transpose exchanges bit k of each byte of x[i] with bit i of that byte of x[k].
func (c circuit) transpose(x [8]value, masks [3]value) [8]value {
	for stage, mask := range masks {
		n := 1 << stage
		for i := range x {
			if i&n == 0 {
				x[i], x[i+n] = c.SwapBits(x[i], x[i+n], mask, n)
			}
		}
	}
	return x
}
