// Package limits holds the sizes at which the reader stops looking, in bytes
// unless they say otherwise. docs/input-formats.md lists those that a user can meet.
package limits

import "time"

// Detection.
const (
	// Head is the start of a file from which its layout is detected. It grows
	// fourfold while it leaves doubt, up to LongestHead.
	Head        = 64 << 10
	LongestHead = 4 << 20
	// Samples is how many records of the head are looked at.
	Samples = 1 << 14
	// TypedSample is how much of a binary file is.
	TypedSample = 16 << 20
	// ShortRecord is the size of most short ones, by which to reserve memory.
	ShortRecord = 80
	// Columns is how many columns can have a name or a role.
	Columns = 4096
	// PipeWait is how long a pipe has to fill the head.
	PipeWait = 250 * time.Millisecond
)

// Records.
const (
	// Line is the longest line with its line end, or record of a JSON document.
	Line = 1 << 20
	// QuotedRecord is the longest record whose quoted fields span lines, and
	// SpanningFields how many of its fields may do so.
	QuotedRecord   = 256 << 10
	SpanningFields = 16
	// JSONDepth is how deep brackets may nest.
	JSONDepth = 64
	// ColumnDocument is the largest JSON document that is read by column, for
	// which it must be in memory.
	ColumnDocument = 256 << 20
	// TextSearch is how much free text is searched for a record at a time.
	TextSearch = 64 << 10
	// Prose is how many lines between records are audited together.
	Prose = 64
)

// Blocks.
const (
	// Block is about the most text that a block holds, and FullBlock takes its
	// place for a caller to whom each block costs much.
	Block     = 1 << 20
	FullBlock = 16 << 20
	// Read is the least that is asked of the input at a time.
	Read = 32 << 10
)
