package matching

import "math/bits"

// Digits is a set of digits. Bit 0 stands for 1, and bit 8 for 9.
type Digits uint16

const allDigits Digits = 1<<9 - 1

// only returns the set of one digit, or the empty set for a blank.
func only(digit uint8) Digits { return 1 << digit >> 1 }

func (d Digits) several() bool  { return d&(d-1) != 0 }
func (d Digits) lowest() Digits { return d & -d }
func (d Digits) count() int     { return bits.OnesCount16(uint16(d)) }

// index numbers the set's lowest digit from 0, for looking it up in an array.
func (d Digits) index() int { return bits.TrailingZeros16(uint16(d)) }
