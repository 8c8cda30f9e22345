package output

import (
	"errors"
	"io/fs"

	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/runtime/stage"
)

// SetupFile is the file in the settings folder that holds this computer's set-up.
const SetupFile = "outputs" + stage.Ext

// StoredSetup reads this computer's set-up. It returns the default one if none has been stored.
func StoredSetup() (*stage.Setup, error) {
	path, _ := settings.Path(SetupFile) // A service may run with no home folder, and then no file has the empty path.
	setup, err := stage.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return stage.Default(), nil
	}
	return setup, err
}
