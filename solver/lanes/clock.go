package lanes

import "time"

// A clock splits the time of each round evenly among the lanes that were busy.
type clock struct {
	// perLane is the share of a lane that has been busy in every round. It may
	// wrap around, since only its differences count.
	perLane share

	epoch    time.Time
	lastTick time.Duration // after epoch, plus the pauses since
	pausedAt time.Duration
}

// A share is a time in 256ths of a nanosecond.
type share int64

// duration is never zero, even where the system's clock is coarse.
func (s share) duration() time.Duration { return max(time.Duration(s>>8), 1) }

func (c *clock) start() { c.epoch, c.lastTick = time.Now(), 0 }

// tick ends a round.
func (c *clock) tick(busyLanes int) {
	now := time.Since(c.epoch)
	c.perLane += share(now-c.lastTick) << 8 / share(busyLanes)
	c.lastTick = now
}

// pause and resume enclose time that is not the lanes' own.
func (c *clock) pause()  { c.pausedAt = time.Since(c.epoch) }
func (c *clock) resume() { c.lastTick += time.Since(c.epoch) - c.pausedAt }
