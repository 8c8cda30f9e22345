package dsl

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// choice returns the value of the choice that has this name in a program. The value is unset if there is none.
func choice(choices []effects.Choice, name string) effects.Value {
	for _, c := range choices {
		if c.Value.IsSet() && choiceIdentifier(c.Name) == name {
			return c.Value
		}
	}
	return effects.Value{}
}

// choiceName returns the name that a program uses for the first choice with that value, or "" if there is none.
func choiceName(choices []effects.Choice, v effects.Value) string {
	for _, c := range choices {
		if c.Value.Equal(v) {
			return cmp.Or(choiceIdentifier(c.Name), c.Name)
		}
	}
	return ""
}

func choiceNames(choices []effects.Choice) []string {
	var names []string
	for _, c := range choices {
		if c.Value.IsSet() {
			names = append(names, choiceIdentifier(c.Name))
		}
	}
	return names
}

// choiceIdentifier returns a choice's name as a program writes it: "cell scale" is cellScale.
func choiceIdentifier(name string) string {
	afterSpace := false
	return strings.Map(func(r rune) rune {
		if afterSpace {
			r = unicode.ToUpper(r)
		}
		afterSpace = r == ' '
		if !isNamePart(r) {
			return -1
		}
		return r
	}, name)
}

// suggest returns a hint that names the candidate which word misspells, or else lists the first few candidates.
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
