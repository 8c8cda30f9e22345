package dsl

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// choice returns the value of the choice that a program calls name; absent if there is none.
func choice(choices []effects.Choice, name string) effects.Value {
	for _, c := range choices {
		if c.Value.IsSet() && spelling(c.Name) == name {
			return c.Value
		}
	}
	return effects.Value{}
}

// choiceName returns what a program calls the first choice with that value; "" if there is none.
func choiceName(choices []effects.Choice, v effects.Value) string {
	for _, c := range choices {
		if c.Value.Equal(v) {
			return cmp.Or(spelling(c.Name), c.Name)
		}
	}
	return ""
}

func choiceNames(choices []effects.Choice) []string {
	var names []string
	for _, c := range choices {
		if c.Value.IsSet() {
			names = append(names, spelling(c.Name))
		}
	}
	return names
}

// spelling returns a choice's name as a program writes it: "cell scale" is cellScale.
func spelling(name string) string {
	afterBlank := false
	return strings.Map(func(r rune) rune {
		if afterBlank {
			r = unicode.ToUpper(r)
		}
		if afterBlank = r == ' '; !isNamePart(r) {
			return -1
		}
		return r
	}, name)
}

// suggest names the candidate that word misspells, or else lists the candidates if they are few.
func suggest(word string, candidates []string) string {
	if hint := diag.Closest(word, candidates); hint != "" || len(candidates) == 0 {
		return hint
	}
	const most = 12
	if len(candidates) > most {
		return "try " + strings.Join(candidates[:most], ", ") + "…"
	}
	return "try " + strings.Join(candidates, ", ")
}
