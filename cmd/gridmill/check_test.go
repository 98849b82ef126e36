package main

import (
	"io"
	"os"
	"strings"
	"testing"
)

func TestClosedPipeDoesNotPassACheck(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()
	manySolutions := strings.Repeat(".", 81)
	if code := run(t.Context(), []string{"gridmill", "check", manySolutions}, nil, writer, io.Discard); code != exitFailed {
		t.Errorf("exit code %d, want %d", code, exitFailed)
	}
}
