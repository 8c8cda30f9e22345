package editor

import (
	"fmt"
	"slices"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/ui/browser"
)

const picksFile = "browser.json"

// maxRecentEffects is one row of the browser.
const maxRecentEffects = 8

// pickStore keeps the user's favourite and recently added effects in the settings, which all windows share.
type pickStore struct {
	writes task.Serial
	user   prompt.User
	picks  browser.Picks
}

// load reads the settings in the background.
func (s *pickStore) load() { s.update(nil) }

func (s *pickStore) current() browser.Picks { return s.picks }

func (s *pickStore) toggleFavourite(id effects.ID) {
	wanted := !slices.Contains(s.picks.Favourites, id)
	s.update(func(p *browser.Picks) {
		p.Favourites = withoutEffect(p.Favourites, id)
		if wanted {
			p.Favourites = append(p.Favourites, id)
		}
	})
}

func (s *pickStore) noteUse(id effects.ID) {
	s.update(func(p *browser.Picks) {
		recent := slices.Insert(withoutEffect(p.Recent, id), 0, id)
		p.Recent = recent[:min(len(recent), maxRecentEffects)]
	})
}

func withoutEffect(ids []effects.ID, id effects.ID) []effects.ID {
	return slices.DeleteFunc(slices.Clone(ids), func(other effects.ID) bool { return other == id })
}

// update makes a change at once, and then makes it again to what the file holds, so that it keeps the changes of other
// windows. A nil change only reads the file.
func (s *pickStore) update(change func(*browser.Picks)) {
	if change != nil {
		change(&s.picks)
	}
	work := func() func() {
		var stored browser.Picks
		err := settings.Read(picksFile, &stored)
		if err == nil && change != nil {
			change(&stored)
			err = settings.Write(picksFile, stored)
		}
		return func() {
			if err != nil {
				s.user.Warn(fmt.Errorf("cannot remember the favourite and recent effects: %w", err))
				return
			}
			s.picks = stored
		}
	}
	s.writes.WhenIdle(func() { s.writes.Start(work) })
}
