package main

import (
	"bytes"
	"fmt"
)

// A bar is how many times tdoku's speed the two kernels reach on a corpus.
type bar struct {
	title       string
	fast, plain float64
}

// The chart has no background, and cannot know that of its page. So its colours
// are mid-tones, with a contrast of about 4 to both white and near-black.
const (
	textColour  = "#737c87"
	fastColour  = "#2f7fe0"
	plainColour = "#c26a1a"
)

const (
	width, left, longest = 740, 140, 530
	top, rowHeight       = 64, 46
	barHeight            = 17
)

// chart draws the bars as SVG.
func chart(bars []bar, kernel string) []byte {
	most := 1.0
	for _, b := range bars {
		most = max(most, b.fast, b.plain)
	}
	scale, bottom := longest/most, top+rowHeight*len(bars)

	var svg bytes.Buffer
	line := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	box := func(x, y int, length float64, colour string) {
		line(`<rect x="%d" y="%d" width="%.1f" height="%d" rx="2" fill="%s"/>`, x, y, length,
			barHeight, colour)
	}
	labelled := func(y int, times float64, colour string) {
		box(left, y, times*scale, colour)
		line(`<text x="%.1f" y="%d" font-weight="600" fill="%s">%.1f×</text>`,
			left+max(times, 1)*scale+6, y+14, colour, times)
	}

	const heading = "Times the speed of tdoku, on one core, proving uniqueness"
	line(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="system-ui, sans-serif" font-size="14" fill="%s">`,
		width, bottom+20, textColour)
	line(`<title>%s</title>`, heading)
	line(`<text x="%d" y="18" font-size="16" font-weight="600">%s</text>`, left, heading)
	box(left, 31, barHeight, fastColour)
	line(`<text x="%d" y="45">gridmill, %s</text>`, left+24, kernel)
	box(left+160, 31, barHeight, plainColour)
	line(`<text x="%d" y="45">gridmill, plain Go</text>`, left+184)
	for i, b := range bars {
		y := top + rowHeight*i
		line(`<text x="%d" y="%d" text-anchor="end">%s</text>`, left-10, y+barHeight+5, b.title)
		labelled(y, b.fast, fastColour)
		labelled(y+barHeight+2, b.plain, plainColour)
	}
	line(`<path d="M%.1f %dV%d" stroke="%s" stroke-width="1.5" stroke-dasharray="4 3"/>`,
		left+scale, top-6, bottom, textColour)
	line(`<text x="%.1f" y="%d" text-anchor="middle">tdoku</text>`, left+scale, bottom+15)
	line(`</svg>`)
	return svg.Bytes()
}
