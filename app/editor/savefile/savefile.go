// Package savefile replaces a file only if it still holds what the editor expects, so that a save never destroys
// the work of another program or of another Weft window.
package savefile

import (
	"errors"
	"os"
	"slices"

	"github.com/gofrs/flock"

	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/checksum"
)

// Anything is the expected sum that lets Write replace whatever is there. It is for a file that the user has just
// chosen to replace.
const Anything checksum.Sum = "anything"

// ChangedError reports that a file was left alone because it holds something unexpected.
type ChangedError struct {
	Path  string
	Found checksum.Sum // Expect this to replace the version that was found, and no later one.
}

func (e *ChangedError) Error() string { return e.Path + " has been changed by another program" }

// Write gives the file at path the contents data, atomically. It returns a *ChangedError if the file's sum is none of
// those expected. A file that is absent, or that holds data already, has nothing to lose and is always written.
func Write(path string, data []byte, expected ...checksum.Sum) error {
	temp, err := atomicfile.NewTempFile(path)
	if err != nil {
		return err
	}
	if err := fill(temp.Name, data); err != nil {
		temp.Discard()
		return temp.RewriteError(err)
	}
	if slices.Contains(expected, Anything) {
		return temp.Commit()
	}

	// The slow work is done by now, so that as little time as possible lies between the comparison and the rename.
	defer lockOutOtherWindows()()
	found := checksum.File(path)
	if found != checksum.Absent && found != checksum.Of(data) && !slices.Contains(expected, found) {
		temp.Discard()
		return &ChangedError{Path: path, Found: found}
	}
	return temp.Commit()
}

// fill writes data to an existing file, and waits for the disk.
func fill(name string, data []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	_ = file.Sync() // Commit syncs again, and reports a failure.
	return errors.Join(err, file.Close())
}

// lockOutOtherWindows keeps two of this user's editors from both passing the comparison before either has written.
// If the lock cannot be had the save goes ahead, because refusing to save would be the greater danger.
func lockOutOtherWindows() (unlock func()) {
	path, err := settings.Prepare("save.lock")
	if err != nil {
		return func() {}
	}
	lock := flock.New(path)
	_ = lock.Lock()
	return func() { _ = lock.Close() }
}
