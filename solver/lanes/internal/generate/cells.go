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
// wide. The counter starts so high that wideFrom of them make it overflow.
func (c circuit) countOpenTriads() {
	var counter [5]value
	for i := range counter {
		counter[i] = c.Variable(c.Bytes(uint8((1<<len(counter) - wideFrom) >> i & 1 * 0xff)))
	}
	overflowed, allSingle := c.Variable(c.Bytes(0)), c.Variable(c.Bytes(0xff))
	c.Loop(cells/3, walks{c.workspace.Plus(single).By(3)}, func(at []address) {
		closed := c.And(c.And(c.Load(at[0]), c.Load(at[0].Plus(1))), c.Load(at[0].Plus(2)))
		c.Set(allSingle, c.And(allSingle, closed))
		carry := c.Xor(closed, c.Bytes(0xff))
		for _, bit := range counter {
			sum := c.Xor(bit, carry)
			carry = c.And(bit, carry)
			c.Set(bit, sum)
		}
		c.Set(overflowed, c.Or(overflowed, carry))
	})
	c.Store(c.workspace.Plus(solved), allSingle)
	c.Store(c.workspace.Plus(wide), overflowed)
}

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
