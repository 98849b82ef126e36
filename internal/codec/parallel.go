package codec

import (
	"bufio"
	"io"
	"runtime"
	"sync"
)

// A measurer returns the length of the frame with which packed starts, without
// decompressing it. If that is more than len(packed), it is only a lower bound.
type measurer func(packed []byte) int

// unknownLength is a measurer's answer for a frame that is to be read as a stream.
const unknownLength = -1

// A frameDecoder decompresses one whole frame, using the memory of text. It
// returns false if anything is amiss.
type frameDecoder func(text, frame []byte) ([]byte, bool)

// These bound the memory. Our own frames hold a few hundred KiB of text.
const (
	maxFrameText    = 4 << 20
	maxFramesAtOnce = 16
	packedBytesEach = 256 << 10 // the buffer's share for each frame at once
	minFramesAtOnce = 4
)

// A parallel reader decompresses several frames at once.
//
// It is only a short cut. At the first frame that it cannot measure, hold or
// decode, it passes the input, from that frame on, to the codec's stream
// decoder, which alone says what is valid and what the error is.
//
// Only Read reads the input, and only when it has no frame in hand. So frames
// are decoded where they lie in the buffer, and a slow pipe holds back no text.
type parallel struct {
	codec      Codec
	measure    measurer
	newDecoder func() frameDecoder

	packed  *bufio.Reader
	started int // bytes at the front of packed that the tasks in hand cover

	tasks        []task // a ring
	first, count int    // of the tasks in hand
	text, unread []byte // the last frame's text, and the rest of it

	stream io.ReadCloser // once it has taken over
}

// A task is the decoding of one frame, in a goroutine of its own.
type task struct {
	done   sync.WaitGroup
	decode frameDecoder // made on first use
	length int
	text   []byte
	ok     bool
}

// newParallel returns nil if the first frame, as far as packed has buffered it,
// is not one that can be measured.
func (c Codec) newParallel(packed *bufio.Reader) *parallel {
	p := &parallel{codec: c}
	switch c {
	case Gzip:
		p.measure, p.newDecoder = measureGzip, newGzipFrameDecoder
	case Zstd:
		p.measure, p.newDecoder = measureZstd, newZstdFrameDecoder
	default:
		return nil
	}
	if p.measure(buffered(packed)) == unknownLength {
		return nil
	}
	p.tasks = make([]task, min(max(2*runtime.GOMAXPROCS(0), minFramesAtOnce), maxFramesAtOnce))
	p.packed = bufio.NewReaderSize(packed, len(p.tasks)*packedBytesEach)
	return p
}

func buffered(r *bufio.Reader) []byte {
	held, _ := r.Peek(r.Buffered()) // cannot fail
	return held
}

func (p *parallel) Read(b []byte) (n int, err error) {
	for len(p.unread) == 0 && p.stream == nil {
		if p.nextFrame() {
			continue
		}
		p.wait()
		if p.stream, err = p.codec.newStream(p.packed); err != nil {
			return 0, err
		}
	}
	if p.stream != nil {
		return p.stream.Read(b)
	}
	n = copy(b, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

// nextFrame takes the next frame out of packed, and leaves its text in unread.
func (p *parallel) nextFrame() bool {
	if p.count == 0 && !p.bufferFrame() {
		return false
	}
	p.startTasks()
	t := &p.tasks[p.first]
	t.done.Wait()
	if !t.ok {
		return false
	}
	_, _ = p.packed.Discard(t.length) // it is buffered, so this neither fails nor moves the rest
	p.started -= t.length
	p.first, p.count = (p.first+1)%len(p.tasks), p.count-1
	p.text, t.text = t.text, p.text
	p.unread = p.text
	p.startTasks()
	return true
}

// bufferFrame reads until packed holds a whole frame.
func (p *parallel) bufferFrame() bool {
	for {
		switch length := p.measure(buffered(p.packed)); {
		case length == unknownLength || length > p.packed.Size():
			return false
		case length <= p.packed.Buffered():
			return true
		default:
			if _, err := p.packed.Peek(length); err != nil {
				return false // the input repeats its error to the stream decoder
			}
		}
	}
}

// startTasks starts on the whole frames that are buffered, while a task is free.
func (p *parallel) startTasks() {
	for p.count < len(p.tasks) {
		rest := buffered(p.packed)[p.started:]
		length := p.measure(rest)
		if length == unknownLength || length > len(rest) {
			return
		}
		t := &p.tasks[(p.first+p.count)%len(p.tasks)]
		t.length = length
		t.done.Go(func() {
			if t.decode == nil {
				t.decode = p.newDecoder()
			}
			t.text, t.ok = t.decode(t.text, rest[:length])
		})
		p.started, p.count = p.started+length, p.count+1
	}
}

// wait drops the tasks in hand, once they have stopped reading the buffer.
func (p *parallel) wait() {
	for i := range p.tasks {
		p.tasks[i].done.Wait()
	}
	p.started, p.count = 0, 0
}

func (p *parallel) Close() error {
	p.wait()
	if p.stream != nil {
		return p.stream.Close()
	}
	return nil
}
