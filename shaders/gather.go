package shaders

import (
	"encoding/binary"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// maxIncluded is the limit on the files that one program includes by path.
const maxIncluded = 64

// gatheredMark starts the Text of a Source that holds several files: a name and a text for each, every
// one after its length. A Source thus stays two strings, which can key a cache and cross a process.
const gatheredMark = "\x00"

// Gather returns the source of a program together with every file that it includes by path, so that
// it changes whenever one of them does. Paths use forward slashes: name gives the name of one for
// diagnostics, and read its text. A file is taken once, however often it is included.
func Gather(file, text string, name func(path string) string, read func(path string) (string, error)) (Source, diag.List) {
	paths, files := []string{file}, []Source{{File: name(file), Text: text}}
	var faults diag.List
	for i := 0; i < len(files); i++ {
		for _, in := range wgsl.Includes(files[i].File, files[i].Text) {
			included := path.Join(path.Dir(paths[i]), strings.ReplaceAll(in.Text, `\`, "/"))
			switch {
			case !in.ByPath || slices.Contains(paths, included):
			case len(files)+len(faults) > maxIncluded:
				return files[0], append(faults, diag.Errorf(in.Pos.Span(), ir.CodeLimit, "the shader includes more files than the limit of %d", maxIncluded))
			case path.IsAbs(in.Text):
				faults.Add(diag.Errorf(in.Pos.Span(), "include", "the path of an include must be relative, and stay in the library"))
			default:
				if text, err := read(included); err != nil {
					faults.Add(diag.Errorf(in.Pos.Span(), "include", "%v", err))
				} else {
					paths, files = append(paths, included), append(files, Source{File: name(included), Text: text})
				}
			}
		}
	}
	if len(files) == 1 && !strings.HasPrefix(text, gatheredMark) {
		return files[0], faults
	}
	joined := []byte(gatheredMark)
	for _, f := range files {
		for _, part := range []string{f.File, f.Text} {
			joined = append(binary.BigEndian.AppendUint32(joined, uint32(len(part))), part...)
		}
	}
	return Source{File: files[0].File, Text: string(joined)}, faults
}

// HasOwnIncludes reports whether the source is the work of Gather, or needs to be.
func (s Source) HasOwnIncludes() bool {
	return strings.HasPrefix(s.Text, gatheredMark) ||
		slices.ContainsFunc(wgsl.Includes(s.File, s.Text), func(in wgsl.Include) bool { return in.ByPath })
}

// files returns the program's own file, and then those that Gather joined to it.
func (s Source) files() []Source {
	rest, ok := strings.CutPrefix(s.Text, gatheredMark)
	next := func() (part string) {
		if ok = ok && len(rest) >= 4 && int64(binary.BigEndian.Uint32([]byte(rest[:4]))) <= int64(len(rest)-4); ok {
			end := 4 + binary.BigEndian.Uint32([]byte(rest[:4]))
			part, rest = rest[4:end], rest[end:]
		}
		return part
	}
	var files []Source
	for ok && (rest != "" || files == nil) {
		files = append(files, Source{File: next(), Text: next()})
	}
	if !ok {
		return []Source{s}
	}
	return files
}

// textOf returns the text of one of the source's files or of a shared one, by its name in diagnostics.
func (s Source) textOf(name string) string {
	for _, f := range s.files() {
		if f.File == name {
			return f.Text
		}
	}
	return sharedText(name)
}
