package outfile

import (
	"cmp"
	"os"
)

// Commit closes the file and gives it its name.
func (f *File) Commit() error { return Commit(f) }

// Commit closes some files and gives them their names: all of them or, if that
// fails, none.
func Commit(files ...*File) error { return commit(files, nil) }

// commit closes the open files, and then renames them and the closed ones. Each
// level of the recursion holds one file's lock.
func commit(open, closed []*File) (err error) {
	if len(open) == 0 {
		return renameAll(closed)
	}
	f, renames := open[0], open[0].target != "" && open[0].file != nil
	if err := f.begin(); err != nil {
		return err
	}
	if renames && f.old != nil {
		_ = f.file.Chmod(f.mode) // see copyAccess
	}
	closeErr := f.close(func(string) error {
		err = commit(open[1:], append(closed, f))
		return nil
	})
	if closeErr != nil || renames {
		return cmp.Or(f.fault(closeErr), err)
	}
	return commit(open[1:], closed)
}

// renameAll gives closed files their names. Until the last has its own, a second
// link keeps what each of the others replaced, so that it can be put back.
func renameAll(files []*File) error {
	if len(files) == 0 {
		return nil
	}
	f := files[0]
	partial, backup := f.target+PartialSuffix, f.target+".replaced"+PartialSuffix
	linked := len(files) > 1 && f.old != nil && os.Link(f.target, backup) == nil
	if linked {
		defer os.Remove(backup)
	}
	if err := os.Rename(partial, f.target); err != nil {
		return f.fault(err)
	}
	err := renameAll(files[1:])
	if err != nil && os.Rename(f.target, partial) == nil && linked {
		_ = os.Rename(backup, f.target)
	}
	return err
}
