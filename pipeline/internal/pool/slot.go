package pool

import (
	"context"
	"sync"
)

// A slot carries a block through the pool.
type slot[B any] struct {
	block B
	step  int           // how often the block has been advanced
	done  chan struct{} // holds a token once the block is ready to be written
}

// spares bounds the slots in use. It hands out the one used last, which is
// still in the cache, so the others cost nothing until a slow block needs them.
type spares[B any] struct {
	inUse chan struct{}
	mu    sync.Mutex
	stack []*slot[B]
}

func newSpares[B any](n int) *spares[B] { return &spares[B]{inUse: make(chan struct{}, n)} }

func (sp *spares[B]) take(ctx context.Context) (*slot[B], error) {
	select {
	case sp.inUse <- struct{}{}:
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	sp.mu.Lock()
	defer sp.mu.Unlock()
	last := len(sp.stack) - 1
	if last < 0 {
		return &slot[B]{done: make(chan struct{}, 1)}, nil
	}
	s := sp.stack[last]
	sp.stack = sp.stack[:last]
	return s, nil
}

func (sp *spares[B]) give(s *slot[B]) {
	s.step = 0
	sp.mu.Lock()
	sp.stack = append(sp.stack, s)
	sp.mu.Unlock()
	<-sp.inUse
}
