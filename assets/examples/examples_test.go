package examples

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
)

func TestEveryFileIsListedWithATitleANoteAndAPicture(t *testing.T) {
	var listed []string
	for _, example := range All() {
		listed = append(listed, example.File, example.PictureFile())
		if example.Title == "" || example.Shows == "" {
			t.Errorf(`the first line of %s is not "// Title: what it shows"`, example.File)
		}
		if !strings.Contains(example.Text, "@note(") {
			t.Errorf("%s has no note on its canvas", example.File)
		}
		if _, err := example.Picture(); err != nil {
			t.Errorf("the picture of %s: %v", example.File, err)
		}
	}
	programs, _ := fs.Glob(files, "*.dsl")
	pictures, _ := fs.Glob(files, "pictures/*")
	stored := slices.Concat(programs, pictures)
	slices.Sort(listed)
	slices.Sort(stored)
	if !slices.Equal(listed, stored) {
		t.Errorf("the gallery has %v, and the folder has %v", listed, stored)
	}
}
