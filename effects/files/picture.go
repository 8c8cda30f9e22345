package files

import (
	"errors"
	"path"
	"path/filepath"
	"strings"

	"github.com/weft/weft/effects"
)

// Picture finds a picture that comes with the effect. Its path starts from the effect's folder. The error matches
// fs.ErrNotExist if the file is missing.
func (r *Reader) Picture(written string) (effects.ImportedPicture, error) {
	file := path.Join(r.job.Dir(), strings.ReplaceAll(written, `\`, "/"))
	switch _, err := r.Read(file); {
	case path.IsAbs(written):
		return effects.ImportedPicture{}, errors.New("the path of a picture must be relative, and stay in the library")
	case err != nil:
		return effects.ImportedPicture{}, err
	case r.job.Zipped || r.job.Builtin:
		return effects.ImportedPicture{}, errors.New("an effect in a zip cannot import pictures; unzip it")
	}
	onDisk := filepath.Join(r.job.Root, filepath.FromSlash(file))
	return effects.ImportedPicture{Path: onDisk, Sum: r.Input(file).Sum}, nil
}
