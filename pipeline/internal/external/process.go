package external

import (
	"context"
	"os/exec"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/gridmill/gridmill/internal/host"
	"github.com/gridmill/gridmill/pipeline/internal/faults"
)

// watchInterval is how often the size of the output is looked at.
const watchInterval = 20 * time.Millisecond

// supervise starts cmd and waits for it. However that ends, it kills whatever
// is left of the program and its children. An error is the end of ctx.
func supervise(
	ctx context.Context, cmd *exec.Cmd, files *files, limit time.Duration, maxOutput int64,
) (took time.Duration, failure *faults.Fault, err error) {
	if err := ctx.Err(); err != nil {
		return 0, nil, err
	}
	isolate(cmd)
	start := host.Now()
	if err := cmd.Start(); err != nil {
		return 0, crash("cannot start: " + err.Error()), nil
	}
	var exit error
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		exit = cmd.Wait()
		took = host.Now() - start
	}()
	running := true
	timeout, tick := time.After(limit), time.Tick(watchInterval)
	for running && failure == nil && ctx.Err() == nil {
		select {
		case <-tick:
		case <-ctx.Done():
		case <-exited:
			running = false
		case <-timeout:
			failure = new(faults.TimedOut(0, limit))
		}
		if files.printed() > maxOutput {
			failure = crash("printed more than " + humanize.IBytes(uint64(maxOutput)))
		}
	}
	killAll(cmd.Process, running)
	<-exited
	if failure == nil && exit != nil {
		failure = crash("crashed: " + exit.Error() + files.stderrTail())
	}
	return took, failure, ctx.Err()
}

func crash(detail string) *faults.Fault { return &faults.Fault{Kind: faults.Crash, Detail: detail} }
