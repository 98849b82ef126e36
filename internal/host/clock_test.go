package host

import (
	"testing"
	"time"
)

func TestNowCoversASleep(t *testing.T) {
	start := Now()
	time.Sleep(40 * time.Millisecond)
	// A sleep is measured by the coarse clock, and so may be one step short.
	if took := Now() - start; took < 20*time.Millisecond || took > time.Hour {
		t.Errorf("a sleep of 40ms took %v", took)
	}
}

func TestFromTicks(t *testing.T) {
	const year = 365 * 24 * time.Hour
	for _, c := range []struct {
		ticks, perSecond int64
		want             time.Duration
	}{
		{1, 1e7, 100},
		{36e6, 24e6, 1500 * time.Millisecond},
		{int64(year.Seconds())*3e9 + 3, 3e9, year + 1},
	} {
		if got := fromTicks(c.ticks, c.perSecond); got != c.want {
			t.Errorf("%d ticks at %d a second are %v, want %v", c.ticks, c.perSecond, got, c.want)
		}
	}
}
