// Package presets stores the sets of values that the user has saved for each effect. Any number of editors may
// share the store. Its functions wait for the disk.
package presets

import (
	"errors"
	"maps"
	"net/url"
	"path/filepath"

	"github.com/weft/weft/app/editor/savefile"
	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/checksum"
)

// Values are the values of one preset, by parameter.
type Values = map[string]effects.Value

// Set is the presets of one effect, by name.
type Set map[string]Values

// ChangedError reports that a preset was left alone because it is no longer as the user saw it.
type ChangedError struct {
	Found Set // Pass this as seen to go ahead.
}

func (*ChangedError) Error() string {
	return "the preset has been changed by another window or program"
}

func fileName(effect effects.ID) string {
	return filepath.Join("presets", url.QueryEscape(string(effect))+".json")
}

// Load returns an effect's presets as they are now.
func Load(effect effects.ID) (Set, error) {
	var read Set
	err := settings.Read(fileName(effect), &read)
	all := Set{}
	maps.Copy(all, read)
	return all, err
}

// Save stores a preset. seen is the set that the user was shown: if the preset of that name has since appeared or
// changed, the result is a *ChangedError.
func Save(effect effects.ID, name string, values Values, seen Set) error {
	return update(effect, name, seen, func(all Set) { all[name] = values })
}

// Delete removes a preset, on the same condition as Save.
func Delete(effect effects.ID, name string, seen Set) error {
	return update(effect, name, seen, func(all Set) { delete(all, name) })
}

// update rewrites an effect's file, and keeps the other presets as they are on disk. A file that cannot be read is
// left as it is.
func update(effect effects.ID, name string, seen Set, change func(Set)) error {
	path, err := settings.Prepare(fileName(effect))
	if err != nil {
		return err
	}
	for {
		sum := checksum.File(path)
		all, err := Load(effect)
		if err != nil {
			return err
		}
		now, exists := all[name]
		before, existed := seen[name]
		if exists && (!existed || !maps.EqualFunc(now, before, effects.Value.Equal)) {
			return &ChangedError{Found: all}
		}
		change(all)
		data, err := settings.Encode(all)
		if err != nil {
			return err
		}
		err = savefile.Write(path, data, sum)
		if _, overtaken := errors.AsType[*savefile.ChangedError](err); !overtaken {
			return err
		}
	}
}
