package datasets

import (
	"github.com/gridmill/gridmill/datasets/internal/format"
)

// A Kind is a kind of file, whatever its compression. Later releases may add more.
type Kind uint8

// The kinds of file.
const (
	KindLines     = Kind(format.KindLines) // a grid on each line, and no other column
	KindCSV       = Kind(format.KindCSV)   // with commas or semicolons
	KindTSV       = Kind(format.KindTSV)
	KindTable     = Kind(format.KindTable) // with any other separator
	KindGrids     = Kind(format.KindGrids) // drawn on nine lines
	KindJSON      = Kind(format.KindJSON)  // one document
	KindJSONLines = Kind(format.KindJSONLines)
	KindParquet   = Kind(format.KindParquet)
	KindNPY       = Kind(format.KindNPY) // a NumPy array
	KindNPZ       = Kind(format.KindNPZ) // NumPy arrays, each a column
)

// Binary reports whether files of the kind hold typed rows, and not text.
func (k Kind) Binary() bool { return k >= KindParquet }
