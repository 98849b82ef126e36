package host

import "time"

// Now returns the time since some fixed moment, finely enough to time one puzzle.
// Only differences mean anything.
func Now() time.Duration { return now() }

// fromTicks converts the reading of a counter that runs at so many ticks a
// second. Whole seconds are taken apart, or a few minutes would overflow.
func fromTicks(ticks, perSecond int64) time.Duration {
	return time.Duration(ticks/perSecond)*time.Second +
		time.Duration(ticks%perSecond)*time.Second/time.Duration(perSecond)
}
