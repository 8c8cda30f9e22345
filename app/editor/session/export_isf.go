package session

import (
	"path/filepath"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/isf"
)

// ExportISF writes a session's document as one ISF file, or tells the user which nodes cannot go into one.
func ExportISF(s *Session, path string) {
	s.whileOpen()(func() { exportISF(s, path, checksum.Unknown) })
}

func exportISF(s *Session, path string, approved checksum.Sum) {
	doc := s.Doc()
	catalog := s.Libraries.Catalog()
	name := filepath.Base(path)
	var notes diag.List
	s.write(fileWrite{
		path:     path,
		approved: approved,
		encode: func() (text []byte, err error) {
			text, notes = isf.Export(doc, catalog)
			return text, notes.Err()
		},
		retry:   func(approved checksum.Sum) { exportISF(s, path, approved) },
		failure: "Cannot export " + name,
		done: func(checksum.Sum, bool) {
			if len(notes) == 0 {
				s.config.User.Inform("Exported " + name)
			}
			prompt.ShowNotes(s.config.User, "Exported "+name, "Before you run it in another host:", notes)
		},
	})
}
