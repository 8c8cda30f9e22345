package numbered

import (
	"os"
	"strings"
	"testing"
)

func TestFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range strings.Fields("f10.png f9.png f000.png f011.png f2.jpg g3.png f.png (a)1.png 100%d.png 1001.png") {
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{
		"f%03d.png": "f000.png f9.png f10.png f011.png",
		"(a)%d.png": "(a)1.png",
		"100%d.png": "100%d.png", // a file has that very name
		"f.png":     "f.png",
		"h%d.png":   "",
	} {
		if files, err := Files(path); strings.Join(files, " ") != want || (err != nil) != (want == "") {
			t.Errorf("%s gives %v and %v, want %q", path, files, err, want)
		}
	}
}
