package input

import (
	"errors"
	"io"
	"os"
	"testing"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
)

// drain reads a stream to its end, or to its first error.
func drain(t *testing.T, s *Stream) error {
	for b := new(Block); ; {
		if err := s.Read(t.Context(), b, 100); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		b.Parse()
		s.Done(b)
	}
}

func TestChangeDuringRunIsAnError(t *testing.T) {
	rewrite := func(flag int) func(string) error {
		return func(path string) error {
			file, err := os.OpenFile(path, os.O_WRONLY|flag, 0)
			runtest.Must(t, err)
			_, err = file.WriteString("x")
			return errors.Join(err, file.Close(), os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute)))
		}
	}
	changes := map[string]func(string) error{
		"truncated": func(path string) error { return os.Truncate(path, 70_000) },
		"extended":  rewrite(os.O_APPEND),
		"edited":    rewrite(0),
	}
	for name, change := range changes {
		for _, changed := range []string{"open.csv", "later.csv", "later.csv.gz"} {
			t.Run(name+"/"+changed, func(t *testing.T) {
				t.Chdir(t.TempDir())
				names := []string{"open.csv", "later.csv", "later.csv.gz"}
				for _, file := range names {
					runtest.Write(t, file, runtest.CSV(2000))
				}
				s, err := Open(t.Context(), datasets.Source{Files: names})
				runtest.Must(t, err)
				defer s.Close()
				runtest.Must(t, change(changed))
				err = drain(t, s)
				if at, _ := errors.AsType[*datasets.Error](err); !errors.Is(err, files.ErrChanged) || at.File != changed {
					t.Errorf("got %v, want that %s changed", err, changed)
				}
			})
		}
	}
}
