package filter

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
)

// A sample draws evenly from each group in one pass, by Waterman's reservoir: the
// nth record of a group takes a place with a chance of size in n.
type sample struct {
	size   int64
	seed   uint64
	groups map[string]*group
}

type group struct {
	offered int
	drawn   []drawn
}

type drawn struct {
	number uint64 // among all the records
	text   []byte // as it is to be written
}

// offer returns where to put the text of a record, or nil if it is not drawn.
func (s *sample) offer(value []byte, number uint64) *[]byte {
	g := s.groups[string(value)]
	if g == nil {
		g = new(group)
		s.groups[string(value)] = g
	}
	place := g.offered
	g.offered++
	if int64(place) < s.size {
		g.drawn = append(g.drawn, drawn{})
	} else {
		stream := random.New(s.seed, number)
		place = stream.Below(g.offered)
		if int64(place) >= s.size {
			return nil
		}
	}
	g.drawn[place].number = number
	return &g.drawn[place].text
}

// warnOfShortfall warns if there were too few records to draw from.
func (s *sample) warnOfShortfall(stream *input.Stream, per string) {
	const named = 5
	var short []string
	offered := 0
	for _, value := range slices.Sorted(maps.Keys(s.groups)) {
		offered = s.groups[value].offered
		if int64(offered) < s.size {
			short = append(short, fmt.Sprintf("%.40q has %s", value, human.Count(int64(offered))))
		}
	}
	if len(short) > named {
		short = append(short[:named], "and "+human.Plural(len(short)-named, "more value"))
	}
	switch {
	case len(s.groups) == 0, per == "" && len(short) > 0:
		stream.Warnf("the sample has only %s, not %s: there are no more",
			human.Plural(offered, "record"), human.Count(s.size))
	case len(short) > 0:
		stream.Warnf("some values of %s have fewer than %s: %s",
			per, human.Plural(s.size, "record"), strings.Join(short, ", "))
	}
}

// writeTo writes what was drawn, in the order of the input.
func (s *sample) writeTo(ctx context.Context, out *sink.Sink) error {
	var all []drawn
	for _, g := range s.groups {
		all = append(all, g.drawn...)
	}
	slices.SortFunc(all, func(a, b drawn) int { return cmp.Compare(a.number, b.number) })
	var chunk sink.Chunk
	for i, record := range all {
		out.Begin(&chunk)
		chunk.Text = append(chunk.Text, record.text...)
		if len(chunk.Text) < sink.ChunkSize && i < len(all)-1 {
			continue
		}
		if err := cmp.Or(out.Write(&chunk), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}
