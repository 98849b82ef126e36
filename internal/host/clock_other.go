//go:build !windows

package host

import "time"

var epoch = time.Now()

func now() time.Duration { return time.Since(epoch) }
