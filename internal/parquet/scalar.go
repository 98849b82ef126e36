package parquet

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gridmill/gridmill/internal/tabular"
)

// A scalar says what the bytes of a leaf's values mean.
type scalar struct {
	typ tabular.Type
	// meaning tells it from other scalars of its physical type.
	meaning string
	// number is of size 0 unless the values are plain numbers.
	number tabular.Number
	// appendText is nil if the bytes are the text.
	appendText func(dst, value []byte) []byte
	// binary says that they are bytes, and byteList that each of those is a number.
	binary, byteList bool
}

func scalarOf(e *format.SchemaElement) scalar {
	physical := e.Type.V
	number := tabular.Number{Size: width(e), Float: physical == format.Float || physical == format.Double}
	isInt := physical == format.Int32 || physical == format.Int64
	logical, meaning := logicalType(e), ""
	if logical != nil {
		meaning = logical.String()
	}
	text := func(appendText func(dst, value []byte) []byte) scalar {
		return scalar{meaning: meaning, appendText: appendText}
	}
	switch t := logical.(type) {
	case *format.IntType:
		number.Unsigned = !t.IsSigned
		if t.IsSigned && int(t.BitWidth) == 8*number.Size {
			meaning = ""
		}
	case *format.DecimalType:
		if 0 <= t.Scale && t.Scale <= maxDecimalScale && !number.Float {
			return scalar{
				typ: tabular.Float, meaning: meaning, appendText: decimal(number, isInt, int(t.Scale)),
			}
		}
	case *format.DateType:
		if isInt {
			return text(func(dst, value []byte) []byte {
				return time.Unix(number.Int(value)*24*60*60, 0).UTC().AppendFormat(dst, time.DateOnly)
			})
		}
	case *format.TimeType:
		if isInt {
			return text(instant(number, t.Unit, "15:04:05.999999999"))
		}
	case *format.TimestampType:
		if isInt && t.IsAdjustedToUTC {
			return text(instant(number, t.Unit, time.RFC3339Nano))
		} else if isInt {
			return text(instant(number, t.Unit, localTimestamp))
		}
	case *format.UUIDType:
		if number.Size == 16 {
			return text(func(dst, v []byte) []byte {
				return fmt.Appendf(dst, "%x-%x-%x-%x-%x", v[:4], v[4:6], v[6:8], v[8:10], v[10:])
			})
		}
	case *format.Float16Type:
		number.Float = number.Float || number.Size == 2
	}
	switch {
	case isInt || number.Float:
		return scalar{typ: number.Type(), meaning: meaning, number: number, appendText: number.AppendText}
	case physical == format.Boolean:
		return scalar{typ: tabular.Boolean, appendText: appendBoolText}
	case physical == format.Int96:
		return text(appendInt96)
	case isText(e):
		return scalar{}
	}
	return binaryScalar
}

func appendBoolText(dst, value []byte) []byte { return strconv.AppendBool(dst, value[0] != 0) }

func isText(e *format.SchemaElement) bool {
	switch e.LogicalType.Value.(type) {
	case *format.StringType, *format.EnumType, *format.JsonType:
		return true
	}
	return isConverted(e, deprecated.UTF8, deprecated.Enum, deprecated.Json)
}

// isConverted reports whether an element has one of some types, given in the older way.
func isConverted(e *format.SchemaElement, types ...deprecated.ConvertedType) bool {
	converted, ok := e.ConvertedType.Get()
	return ok && slices.Contains(types, converted)
}

// logicalType returns an element's type, also from the older way to give one, or nil.
func logicalType(e *format.SchemaElement) format.LogicalTypeValue {
	converted, ok := e.ConvertedType.Get()
	if e.LogicalType.Value != nil || !ok {
		return e.LogicalType.Value
	}
	unit := format.TimeUnit{Value: new(format.MicroSeconds)}
	if converted == deprecated.TimeMillis || converted == deprecated.TimestampMillis {
		unit.Value = new(format.MilliSeconds)
	}
	switch converted {
	case deprecated.Decimal:
		return &format.DecimalType{Scale: e.Scale.V, Precision: e.Precision.V}
	case deprecated.Date:
		return new(format.DateType)
	case deprecated.TimeMillis, deprecated.TimeMicros:
		return &format.TimeType{IsAdjustedToUTC: true, Unit: unit}
	case deprecated.TimestampMillis, deprecated.TimestampMicros:
		return &format.TimestampType{IsAdjustedToUTC: true, Unit: unit}
	case deprecated.Uint8, deprecated.Uint16, deprecated.Uint32, deprecated.Uint64:
		return &format.IntType{BitWidth: 8 << (converted - deprecated.Uint8)}
	case deprecated.Int8, deprecated.Int16, deprecated.Int32, deprecated.Int64:
		return &format.IntType{BitWidth: 8 << (converted - deprecated.Int8), IsSigned: true}
	}
	return nil
}

const (
	localTimestamp  = "2006-01-02T15:04:05.999999999"
	maxDecimalScale = 100
)

func instant(number tabular.Number, unit format.TimeUnit, layout string) func(dst, value []byte) []byte {
	tick := time.Nanosecond
	if unit.Value != nil {
		tick = unit.Value.Duration()
	}
	perSecond := int64(time.Second / tick)
	return func(dst, value []byte) []byte {
		n := number.Int(value)
		return time.Unix(n/perSecond, n%perSecond*int64(tick)).UTC().AppendFormat(dst, layout)
	}
}

// appendInt96 reads Spark's timestamps: nanoseconds, and then a Julian day.
func appendInt96(dst, value []byte) []byte {
	const unixEpoch = 2440588
	days := int64(binary.LittleEndian.Uint32(value[8:])) - unixEpoch
	nanoseconds := int64(binary.LittleEndian.Uint64(value))
	return time.Unix(days*24*60*60, nanoseconds).UTC().AppendFormat(dst, localTimestamp)
}

// decimal reads an integer, or big-endian bytes, with so many digits after the point.
func decimal(number tabular.Number, isInt bool, scale int) func(dst, value []byte) []byte {
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return func(dst, value []byte) []byte {
		n := new(big.Int).SetBytes(value)
		if isInt {
			n.SetInt64(number.Int(value))
		} else if len(value) > 0 && value[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*uint(len(value))))
		}
		text := new(big.Rat).SetFrac(n, unit).FloatString(scale)
		if scale > 0 {
			text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
		}
		return append(dst, text...)
	}
}

// width returns the size of a value of a physical type, or 0 if that varies. In
// memory a boolean takes a byte.
func width(element *format.SchemaElement) int {
	switch element.Type.V {
	case format.Boolean:
		return 1
	case format.Int32, format.Float:
		return 4
	case format.Int64, format.Double:
		return 8
	case format.Int96:
		return 12
	case format.FixedLenByteArray:
		return int(element.TypeLength.V)
	}
	return 0
}
