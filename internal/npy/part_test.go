package npy

import (
	"bytes"
	"io"
	"testing"
)

func TestAnArrayOfNumbersRefusesAGridOfLetters(t *testing.T) {
	layouts := []Layout{NewLayout("minlex", "|u1", 4)}
	part := newArchiveWriter(io.Discard, layouts, nil, false).Parts()[0]
	if got, ok := part.AppendValue(nil, []byte(".102")); !ok || !bytes.Equal(got, []byte{0, 1, 0, 2}) {
		t.Errorf("digits are stored as %v, %t", got, ok)
	}
	if got, ok := part.AppendValue(nil, []byte(".A.2")); ok {
		t.Errorf("letters are stored as %v", got)
	}
}
