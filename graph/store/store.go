// Package store keeps documents on disk: project files, the drafts that outlive a crash, and the list
// of recent files. docs/guide/project-format.md describes the format.
package store

import (
	"io"
	"os"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/diag"
)

const (
	// version is the latest format. It is raised only for a change that an older Weft would misread. An older Weft
	// keeps the fields that it does not know, so a new field counts only if it changes the picture or the show. A file
	// has the lowest version that can hold its contents.
	version  = 2
	maxBytes = 64 << 20
)

// The diagnostic codes.
const (
	codeFile    = "file"
	codeJSON    = "json"
	codeFormat  = "format"
	codeVersion = "version"
	codeLimit   = "limit"
	codeWire    = "wire"

	codeMissingEffect = "missing-effect"
	codeLostParameter = "lost-parameter"
	codeOldParameter  = "old-parameter"
	codeWrongType     = "wrong-type"
)

// Load opens a project file. It does not check the nodes against their effects; Reconcile does that.
// The document is nil if there is an error.
func Load(path string) (*graph.Document, diag.List) {
	data, err := readFile(path)
	if err != nil {
		err = diag.WithoutPath(err)
		return nil, diag.List{diag.Errorf(diag.Span{File: path}, codeFile, "cannot read it: %v", err)}
	}
	return Unmarshal(path, data)
}

// readFile reads a file, but stops one byte past maxBytes, which is enough to know that the file is too large.
func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxBytes+1))
}

// Save writes a project file. After a failure or a crash the file holds the old project or the new.
func Save(path string, doc *graph.Document) error {
	data, err := Marshal(path, doc)
	if err != nil {
		return err
	}
	return writeFile(path, data)
}

func writeFile(path string, data []byte) error {
	return atomicfile.WriteBytes(path, data)
}
