package shaders

import (
	gobuild "go/build"
	"strings"
	"testing"
)

// The stages after the front end serve every shading language, so none of them may use the WGSL parser.
func TestLaterStagesDoNotImportTheParser(t *testing.T) {
	for _, dir := range []string{"ir", "lower", "optimise"} {
		pkg, err := gobuild.ImportDir(dir, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range pkg.Imports {
			if strings.Contains(path, "/shaders/wgsl") {
				t.Errorf("%s imports %s", dir, path)
			}
		}
	}
}
