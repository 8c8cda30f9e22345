package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// Completion is one way to go on with a formula.
type Completion struct {
	expr.Span        // the part of the text that it replaces
	Text      string // what takes its place; that of a node ends in a dot, and that of a function in a bracket
	Label     string // what a list shows, such as "clamp(x, low, high)"
	Detail    string // a few words about it
}

// Complete lists the ways to finish the name at a caret, in a formula for a target. The caret counts characters.
// After a node and a dot they are its outputs and parameters, and inside quotes the target's choices. Elsewhere they
// are nodes, which are also found by the names that they show, and then variables and functions.
func (d *Document) Complete(cat *effects.Catalog, at NodeTarget, text string, caret int) []Completion {
	runes := []rune(text)
	caret = min(max(caret, 0), len(runes))
	word := wordAround(runes, caret)
	c := completer{span: word, typed: strings.ToLower(string(runes[word.Start:caret]))}
	cat = d.Catalog(cat)
	switch {
	case strings.Count(string(runes[:caret]), `"`)%2 == 1:
		c.addChoices(d, cat, at)
	case word.Start > 0 && runes[word.Start-1] == '.':
		owner := wordAround(runes, word.Start-1)
		c.addMembers(d, cat, NodeID(runes[owner.Start:owner.End]), at)
	case c.typed == "" || c.typed[0] > '9':
		c.addNodes(d, cat)
		c.addWords()
	}
	return slices.Concat(c.starting, c.containing)
}

func wordAround(text []rune, caret int) expr.Span {
	word := expr.Span{Start: caret, End: caret}
	for word.Start > 0 && expr.IsNameRune(text[word.Start-1]) {
		word.Start--
	}
	for word.End < len(text) && expr.IsNameRune(text[word.End]) {
		word.End++
	}
	return word
}

// completer collects the completions that match what has been typed of a word.
type completer struct {
	span                 expr.Span
	typed                string
	starting, containing []Completion // Those that start with the typed text are listed first.
}

// add offers a completion, which is found by its name or by another.
func (c *completer) add(found Completion, name, other string) {
	found.Span = c.span
	switch {
	case strings.HasPrefix(strings.ToLower(name), c.typed):
		c.starting = append(c.starting, found)
	case strings.Contains(strings.ToLower(name+" "+other), c.typed):
		c.containing = append(c.containing, found)
	}
}

func (c *completer) addNodes(d *Document, cat *effects.Catalog) {
	isValue := func(p effects.Param) bool { return !p.IsPort() }
	for _, id := range d.IDs() {
		n := d.Nodes[id]
		def, ok := cat.Lookup(n.Effect)
		// The declared parameters nearly always decide, and readableNames is slow in a large graph.
		if ok && (slices.ContainsFunc(def.Params, isValue) || readableNames(n, def) != nil) {
			title := cmp.Or(n.Name, def.Name)
			text := strings.TrimSuffix(expr.Spell(string(id), "x"), "x")
			c.add(Completion{Text: text, Label: string(id), Detail: title}, string(id), title)
		}
	}
}

func (c *completer) addWords() {
	for _, word := range expr.Words() {
		found := Completion{Text: word.Name, Label: word.Name, Detail: word.Help}
		if word.Parameters != "" {
			found.Text += "("
			found.Label += "(" + word.Parameters + ")"
		}
		c.add(found, word.Name, "")
	}
}

func (c *completer) addMembers(d *Document, cat *effects.Catalog, id NodeID, at NodeTarget) {
	n := d.Nodes[id]
	if n == nil {
		return
	}
	def, ok := cat.Lookup(n.Effect)
	if !ok {
		return
	}
	for _, name := range readableNames(n, def) {
		detail := "output"
		if p, ok := def.Param(name); ok {
			detail = p.UI.Label
		}
		if (NodeTarget{id, Whole(name)}) != at {
			c.add(Completion{Text: name, Label: name, Detail: detail}, name, detail)
		}
	}
}

func (c *completer) addChoices(d *Document, cat *effects.Catalog, at NodeTarget) {
	n := d.Nodes[at.Node]
	if n == nil {
		return
	}
	if p, ok := d.paramOf(cat, n, at.Param); ok {
		for _, choice := range p.Choices {
			if choice.Value.IsSet() {
				c.add(Completion{Text: choice.Name, Label: choice.Name, Detail: p.UI.Label}, choice.Name, "")
			}
		}
	}
}
