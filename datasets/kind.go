package datasets

import (
	"github.com/gridmill/gridmill/datasets/internal/format"
)

// A Kind is a kind of file, whatever its compression. Later releases may add more.
type Kind = format.Kind

// The kinds of file.
const (
	KindLines     = format.KindLines // a grid on each line, and no other column
	KindCSV       = format.KindCSV   // with commas or semicolons
	KindTSV       = format.KindTSV
	KindTable     = format.KindTable // with any other separator
	KindGrids     = format.KindGrids // drawn on nine lines
	KindJSON      = format.KindJSON  // one document
	KindJSONLines = format.KindJSONLines
	KindParquet   = format.KindParquet
	KindNPY       = format.KindNPY // a NumPy array
	KindNPZ       = format.KindNPZ // NumPy arrays, each a column
)
