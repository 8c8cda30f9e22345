package library

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// HostDirs returns the folders of this computer in which ISF hosts keep the shaders that all programs share. Those of
// the system come before the user's.
func HostDirs() []string {
	home, _ := os.UserHomeDir() // Without a home, the user's folders are not absolute, and are left out.
	var dirs []string
	switch runtime.GOOS {
	case "darwin":
		dirs = []string{"/Library/Graphics/ISF", filepath.Join(home, "Library", "Graphics", "ISF")}
	case "windows":
		dirs = []string{filepath.Join(os.Getenv("ProgramData"), "ISF")}
	default:
		data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
		for _, parent := range []string{"/usr/share", "/usr/local/share", data} {
			dirs = append(dirs, filepath.Join(parent, "ISF"), filepath.Join(parent, "isf"))
		}
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return !filepath.IsAbs(dir) || !isReadableFolder(dir) })
}

func isReadableFolder(dir string) bool {
	root, err := os.OpenRoot(dir)
	return err == nil && root.Close() == nil
}
