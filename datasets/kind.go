package datasets

import (
	"github.com/gridmill/gridmill/datasets/internal/cutter"
)

// A Kind is a kind of file, whatever its compression. Later releases may add more.
type Kind = cutter.Kind

// The kinds of file.
const (
	KindLines     = cutter.KindLines // a grid on each line, and no other column
	KindCSV       = cutter.KindCSV   // with commas or semicolons
	KindTSV       = cutter.KindTSV
	KindTable     = cutter.KindTable // with any other separator
	KindGrids     = cutter.KindGrids // drawn on nine lines
	KindJSON      = cutter.KindJSON  // one document
	KindJSONLines = cutter.KindJSONLines
	KindParquet   = cutter.KindParquet
	KindNPY       = cutter.KindNPY // a NumPy array
	KindNPZ       = cutter.KindNPZ // NumPy arrays, each a column
)
