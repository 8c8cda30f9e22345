package numbered

import (
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	names := "f10.png f9.png f000.png f011.png f11.png f2.jpg g3.png f.png (a)1.png 100%d.png 1001.png " +
		"50%_2.png s1x.png v12k.png 1-001.png 2-003.png"
	for _, name := range strings.Fields(names) {
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{
		"f%03d.png":   "f000.png f9.png f10.png f011.png",
		"f%d.png":     "f000.png f9.png f10.png f11.png",
		"(a)%d.png":   "(a)1.png",
		"100%d.png":   "100%d.png", // A file has that very name.
		"50%%_%d.png": "50%_2.png",
		"s%dx.png":    "s1x.png",
		"v%d2k.png":   "v12k.png",
		"%d-%03d.png": "1-001.png",
		"f.png":       "f.png",
		"h%d.png":     "",
	} {
		files, err := Files(path)
		if strings.Join(files, " ") != want || (err != nil) != (want == "") {
			t.Errorf("%s gives %v and %v, want %q", path, files, err, want)
		}
	}
}

func TestCountersAreTakenOnlyWhereMeant(t *testing.T) {
	for path, want := range map[string]string{
		"f%d.png":           "f7.png",
		"f%04d.png":         "f0007.png",
		"f%010d.png":        "f0000000007.png",
		"f%04dx2.png":       "f0007x2.png",
		"f%d_a.png":         "f7_a.png",
		"100%done.png":      "100%done.png",
		"50%débit.png":      "50%débit.png",
		"100%done-%02d.png": "100%done-07.png",
		"vitamin%20d.png":   "vitamin%20d.png",
		"100%.png":          "100%.png",
		"100%%.png":         "100%.png",
		"a%%d.png":          "a%d.png",
		"a%%%d.png":         "a%7.png",
		"%s%v%d.png":        "%s%v7.png",
		"%d/a%%.png":        "%d/a%.png",
		"caf\xe9%d.png":     "caf\xe97.png",
	} {
		p := Parse(path)
		if got := p.Path(7); got != want || p.HasCounter() != strings.Contains(want, "7") {
			t.Errorf("frame 7 of %q is %q, want %q", path, got, want)
		}
	}
}

func TestNamesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("%d04x._")))
		before := text.Draw(t, "before")
		after := text.Draw(t, "after")
		if p := Parse(Escape(before)); p.HasCounter() || p.Path(1) != before {
			t.Fatalf("%q is read as %+v once it is escaped", before, p)
		}
		p := Parse(Escape(before) + "%03d" + Escape(after))
		frame := rapid.IntRange(0, 1e6).Draw(t, "frame")
		if got, ok := p.Number(p.Path(frame)); !ok || got != frame {
			t.Fatalf("%q is frame %d, want %d", p.Path(frame), got, frame)
		}
	})
}
