package diag

import (
	"errors"
	"io/fs"
)

// WithoutPath takes the path out of an error of the file system, for a message that names the file already.
// It returns any other error, and nil, as it is.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
