package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/weft/weft/effects"
)

// folder is a library's folder on disk. It opens only files in a job's Scope, and follows no link out of it.
type folder struct {
	root  *os.Root
	scope string
}

func openFolder(job effects.Job) (folder, error) {
	root, err := os.OpenRoot(filepath.Join(job.Root, filepath.FromSlash(job.Scope)))
	return folder{root, job.Scope}, err
}

// Open opens a file. Its path is relative to the whole library, and not to the scope.
func (f folder) Open(name string) (fs.File, error) {
	if f.scope != "" {
		rest, inside := strings.CutPrefix(name+"/", f.scope+"/")
		if !inside {
			return nil, fs.ErrPermission
		}
		name = strings.TrimSuffix("./"+rest, "/")
	}
	// Without O_NONBLOCK, opening a named pipe would wait for a writer.
	return f.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (f folder) Close() error { return f.root.Close() }
