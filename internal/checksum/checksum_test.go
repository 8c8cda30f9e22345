package checksum

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFile(t *testing.T) {
	const abc Sum = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" // from FIPS 180-2
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a"), []byte("abc"), 0o666); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]Sum{"a": abc, "b": Absent, ".": Unreadable} {
		if got := File(filepath.Join(dir, name)); got != want {
			t.Errorf("File(%q) = %q, want %q", name, got, want)
		}
	}
	if got := Of([]byte("abc")); got != abc {
		t.Errorf("Of = %q, want %q", got, abc)
	}
}
