package ui_test

import (
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/ui"
)

func TestChoicesAreShownAsWords(t *testing.T) {
	for name, want := range map[string]string{
		"easeOut": "Ease out", "rgb": "RGB", "x64": "64", "x": "X", "shapes:": "Shapes", "Mode A": "Mode A",
	} {
		if got := ui.ChoiceLabel(effects.Choice{Name: name}); got != want {
			t.Errorf("%s is shown as %q, want %q", name, got, want)
		}
	}
}
