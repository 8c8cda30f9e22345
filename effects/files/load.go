package files

import (
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// LoadEffect opens a job's library, and calls load to make the effect from it. It completes the outcome with the files
// that were read, and with the lines that its diagnostics refer to.
func LoadEffect(job effects.Job, load func(*Reader) effects.Loaded) effects.Loaded {
	lib, err := Open(job)
	if err != nil {
		return effects.Loaded{ID: job.ID(), Diagnostics: Unreadable(job, err)}
	}
	defer lib.Close()
	loaded := load(lib)
	loaded.Diagnostics.Quote(lib.Named)
	loaded.Inputs = lib.Inputs()
	return loaded
}

// Unreadable returns the error for an effect whose library or files cannot be read.
func Unreadable(job effects.Job, err error) diag.List {
	return diag.List{diag.Errorf(diag.Span{File: job.File()}, "unreadable-file", "%v", err)}
}

// ReadLeniently is like Read, for a file from another host. Such a file may end its lines with "\r" alone, and have
// comments that are not UTF-8.
func (r *Reader) ReadLeniently(name string) (string, error) {
	text, err := r.Read(name)
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\r", "\n"), "?"), err
}
