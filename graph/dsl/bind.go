package dsl

import (
	"slices"

	"github.com/weft/weft/internal/diag"
)

// bind pairs the arguments of c with names, positional ones in order. Of two for one name, a keyword
// or else the later wins. Keywords that are not among names go to unknown, which may return the name
// that they stand for.
func (im *importer) bind(c *call, names []string, unknown func(argument) string) map[string]argument {
	if len(c.args) == 0 {
		return nil
	}
	bound := make(map[string]argument, len(c.args))
	position := 0
	for _, arg := range c.args {
		name := arg.key
		if !arg.keyed {
			if position++; position > len(names) {
				im.warnf(arg.at, codeIgnored, "remove it", "%s takes %s, so this one is ignored", c.name, diag.Count(len(names), "argument"))
				continue
			}
			name = names[position-1]
		} else if !slices.Contains(names, name) {
			if name = unknown(arg); name == "" {
				continue
			}
		}
		if loser, twice := bound[name]; twice {
			if loser.key == name && arg.key != name || loser.keyed && !arg.keyed {
				loser, arg = arg, loser
			}
			im.warnf(loser.at, codeIgnored, "remove it", "%s is given twice, so this value is ignored", name)
		}
		bound[name] = arg
	}
	return bound
}

// bindLoosely is bind for the language's own calls, which ignore an unknown keyword.
func (im *importer) bindLoosely(c *call, names ...string) map[string]argument {
	return im.bind(c, names, func(arg argument) string {
		im.warnf(arg.at, codeIgnored, suggest(arg.key, names), "%s has no argument %q, so it is ignored", c.name, arg.key)
		return ""
	})
}
