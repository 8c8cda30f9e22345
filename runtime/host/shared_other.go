//go:build !linux

package host

import "os"

// sharesPictures is false, because here shared memory is a file, which would be written to disk all through a session.
const sharesPictures = false

// sharedFile returns an empty file that a child can open at path until remove is called.
func sharedFile() (file *os.File, path string, remove func(), err error) {
	file, err = os.CreateTemp("", "weft-")
	if err != nil {
		return nil, "", nil, err
	}
	return file, file.Name(), func() {
		file.Close()
		os.Remove(file.Name())
	}, nil
}
