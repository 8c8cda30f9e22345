package cli

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
)

// commandVariable is an environment variable that makes the test binary act as weft, so that other programs can run it.
const commandVariable = "WEFT_TEST_COMMAND"

func TestMain(m *testing.M) {
	host.ServeIfChild()
	if os.Getenv(commandVariable) != "" {
		os.Exit(Run(os.Args[1:], Env{Stdout: os.Stdout, Stderr: os.Stderr}))
	}
	os.Exit(enginetest.Main(m))
}

// inWorkspace moves to a new folder that holds a library "fx" and a program "a.dsl". The library has the usual test
// effects and those of the archive. The program has the chains, starting on its second line.
func inWorkspace(t *testing.T, archive, chains string) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.Rename(enginetest.Library(t, archive), "fx"); err != nil {
		t.Fatal(err)
	}
	enginetest.Write(t, ".", "-- a.dsl --\nsearch user\n"+chains)
}

func weft(line string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = Run(strings.Fields(line), Env{Stdout: &out, Stderr: &errs})
	return status, out.String(), errs.String()
}

// succeed runs a command that must succeed and print nothing on standard error. It returns the standard output.
func succeed(t *testing.T, line string) string {
	t.Helper()
	status, stdout, stderr := weft(line)
	if status != exitOK || stderr != "" {
		t.Fatalf("weft %s: status %d\n%s", line, status, stderr)
	}
	return stdout
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// expectFault runs a command that must fail, print one line that matches the pattern, and write no out.png.
func expectFault(t *testing.T, line, pattern string) {
	t.Helper()
	status, _, stderr := weft(line)
	if status != exitFault || strings.Count(stderr, "\n") != 1 || !regexp.MustCompile(pattern).MatchString(stderr) {
		t.Errorf("weft %s: status %d, want 1 and one line matching %s:\n%s", line, status, pattern, stderr)
	}
	if _, err := os.Stat("out.png"); err == nil {
		t.Error("it wrote a picture all the same")
	}
}

// expectFailure is expectFault for a command that may print more than one line.
func expectFailure(t *testing.T, line, pattern string) {
	t.Helper()
	if status, _, stderr := weft(line); status != exitFault || !regexp.MustCompile(pattern).MatchString(stderr) {
		t.Errorf("weft %s: status %d, want 1 and a line matching %s:\n%s", line, status, pattern, stderr)
	}
}

// filesBelow lists the files in a folder, at any depth.
func filesBelow(t *testing.T, dir string) []string {
	t.Helper()
	var found []string
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found = append(found, name)
		}
		return err
	}))
	return found
}

// writeSolidPNG writes a small picture of one colour.
func writeSolidPNG(t *testing.T, path, hex string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	program := filepath.Join(t.TempDir(), "paint.dsl")
	must(t, os.WriteFile(program, []byte("search synth\nflatColor(color: "+hex+").write(o0)"), 0o666))
	succeed(t, "render "+program+" --size 4x4 -o "+path)
}
