package merge

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
)

// A run is all the shards of one job.
type run struct {
	parts []*part // in order

	// join sets these to what a single run would have had.
	state input.State
	wall  time.Duration
}

// A part is a shard's output and its manifest.
type part struct {
	*journal.Record
	path  string
	shard datasets.Shard
	bases []int64 // for each input, the lines that earlier shards read; set by join
}

// load reads the manifests, and checks that they are those of one whole run.
func load(names []string) (*run, error) {
	if len(names) == 0 {
		return nil, errors.New("no parts to merge: name the files that the shards wrote")
	}
	r := new(run)
	for _, path := range partPaths(expand(names)) {
		p, err := readPart(path)
		if err != nil {
			return nil, err
		}
		r.parts = append(r.parts, p)
	}
	slices.SortStableFunc(r.parts, func(a, b *part) int {
		return cmp.Compare(a.shard.Index, b.shard.Index)
	})
	typical := r.typical()
	for _, p := range r.parts {
		if difference := p.differsFrom(typical); difference != nil {
			return nil, fmt.Errorf("%s is from another run than %s: it %w",
				p.path, typical.path, difference)
		}
	}
	return r, r.checkComplete()
}

// ShardOf returns the shard whose output the file at path is, or the zero one if
// no manifest beside it says so.
func ShardOf(path string) datasets.Shard {
	if p, err := readPart(path); err == nil {
		return p.shard
	}
	return datasets.Shard{}
}

// expand replaces each pattern by the names that it matches.
func expand(names []string) (expanded []string) {
	for _, name := range names {
		if matches := files.Match(name); matches != nil {
			expanded = append(expanded, matches...)
		} else {
			expanded = append(expanded, name)
		}
	}
	return expanded
}

// partPaths lets each file that stands beside a part name that part, once, since
// a pattern such as part-* matches them all.
func partPaths(names []string) (paths []string) {
	listed := map[string]bool{}
	var implied []string
	for _, name := range names {
		path := strings.TrimSuffix(name, outfile.PartialSuffix)
		for _, kind := range []journal.Kind{journal.Manifest, journal.Checkpoint, journal.Synced} {
			path = strings.TrimSuffix(path, kind.Suffix)
		}
		if path == name || exists(journal.Manifest.Path(name)) {
			paths = append(paths, name)
			listed[name] = true
		} else {
			implied = append(implied, path)
		}
	}
	for _, path := range implied {
		if !listed[path] {
			paths = append(paths, path)
			listed[path] = true
		}
	}
	return paths
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func readPart(path string) (*part, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: is a folder; name the parts in it", path)
	}
	record, err := journal.Manifest.Read(path)
	switch {
	case !exists(path) && exists(outfile.Beside(path, outfile.PartialSuffix)):
		return nil, advice.Errorf("%s is unfinished: wait for its shard, or run that again with %s",
			path, advice.Option("Resume"))
	case !exists(path):
		return nil, fmt.Errorf("%s is missing", path)
	case errors.Is(err, fs.ErrNotExist):
		return nil, advice.Errorf("%s has no manifest: merge takes what %s wrote, with %s beside it",
			path, advice.Option("Shard"), journal.Manifest.Path(path))
	case err != nil:
		return nil, err
	}
	shard, err := datasets.ParseShard(record.Shard)
	if err != nil || len(record.Inputs) == 0 {
		return nil, fmt.Errorf("%s: names no shard", journal.Manifest.Path(path))
	}
	return &part{Record: record, path: path, shard: shard}, record.Output.VerifySize(path)
}

// typical returns a part of the run to which most belong, if there is one, so
// that a refusal names the stranger. It is Boyer and Moore's majority vote.
func (r *run) typical() (leader *part) {
	lead := 0
	for _, p := range r.parts {
		switch {
		case lead == 0:
			leader, lead = p, 1
		case p.differsFrom(leader) == nil:
			lead++
		default:
			lead--
		}
	}
	return leader
}

// isArray reports whether the part's lines of JSON stand in one array.
func (p *part) isArray() bool { return p.Flags["format"] == "json" }

// rowFlags returns the flags that shape the part's rows, which an array has like JSON Lines.
func (p *part) rowFlags() journal.Flags {
	flags := maps.Clone(p.Flags)
	if p.isArray() {
		flags["format"] = "jsonl"
	}
	return flags
}

// differsFrom says how p's run differs from other's, or returns nil.
func (p *part) differsFrom(other *part) error {
	switch flags := p.rowFlags().DiffersFrom(other.rowFlags()); {
	case p.Command != other.Command:
		return fmt.Errorf("was written by %s, not %s", p.Command, other.Command)
	case p.shard.Count != other.shard.Count:
		return fmt.Errorf("is one of %s, not %d", human.Plural(p.shard.Count, "shard"), other.shard.Count)
	case len(p.Inputs) != len(other.Inputs):
		return fmt.Errorf("read %s, not %d", human.Plural(len(p.Inputs), "file"), len(other.Inputs))
	case flags != nil:
		return fmt.Errorf("had %w", flags)
	case p.Revision != other.Revision:
		return errors.New("was written by another release, in which these columns differ")
	}
	for i := range p.Inputs {
		if difference := p.Inputs[i].DiffersFrom(other.Inputs[i].Identity); difference != "" {
			return fmt.Errorf("read a different %s (%s)", p.Inputs[i].Name, difference)
		}
	}
	return nil
}

// checkComplete wants each shard once.
func (r *run) checkComplete() error {
	count, present := r.parts[0].shard.Count, map[int]*part{}
	for _, p := range r.parts {
		if twin := present[p.shard.Index]; twin != nil {
			return fmt.Errorf("shard %s is given twice: as %s and as %s", p.shard, twin.path, p.path)
		}
		present[p.shard.Index] = p
	}
	const named = 10
	var missing []string
	for i := 0; i < count && len(missing) < named; i++ {
		if present[i] == nil {
			missing = append(missing, datasets.Shard{Index: i, Count: count}.String())
		}
	}
	switch n := count - len(present); {
	case n == 0:
		return nil
	case n == 1:
		return fmt.Errorf("shard %s is missing", missing[0])
	case n > named:
		return fmt.Errorf("shards %s and %s more are missing",
			strings.Join(missing, ", "), human.Count(n-named))
	}
	return fmt.Errorf("shards %s are missing", strings.Join(missing, ", "))
}
