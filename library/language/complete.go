package language

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// MaxCompletions is the most completions that are offered at once.
const MaxCompletions = 200

// Completion is one way to finish a name.
type Completion struct {
	Label  string
	Kind   Kind
	Detail string // its declaration
	Help   string
	Edit   Edit
	// Import adds the include line that the name needs. Its Text is "" if there is no need. It lies before Edit.
	Import Edit
}

// Complete lists the ways to finish the name at an offset, the likeliest first.
func (d *Document) Complete(offset int) []Completion {
	o := d.file
	if o.inComment(offset) {
		return nil
	}
	c := completer{Document: d, word: Range{offset, offset}, caret: offset, seen: map[string]bool{}}
	previous := o.before(offset)
	switch t := o.token(previous); {
	case t.kind == numberToken && offset <= t.end():
		return nil
	case t.kind == wordToken && offset <= t.end():
		c.word = t.span()
		previous--
	}
	c.typed = strings.ToLower(o.text[c.word.Start:offset])
	c.collect(previous)
	slices.SortStableFunc(c.found, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) })
	completions := make([]Completion, min(len(c.found), MaxCompletions))
	for i := range completions {
		completions[i] = c.finish(c.found[i])
	}
	return completions
}

// completer collects the completions that match what has been typed of a word.
type completer struct {
	*Document
	word  Range
	caret int // The part of the word after it is kept, since that is usually another word.
	typed string
	seen  map[string]bool
	found []candidate
}

// candidate is a completion, apart from what is worked out only if it is offered.
type candidate struct {
	Completion
	symbol *symbol
	rank   int // It is 0 if the name starts with the typed text, and otherwise 1.
}

// collect adds what may follow a token.
func (c *completer) collect(previous int) {
	o := c.file
	before := o.token(previous).text
	switch {
	case o.token(previous).directive && o.token(previous-1).text == "include":
		if before == "<" {
			c.addWords(Include, shaders.SharedIncludes())
		}
	case before == ".":
		c.addMembers(previous - 1)
	case before == "@":
		c.addWords(Keyword, attributes)
	case before == "(" && o.token(previous-1).text == "builtin":
		c.addWords(Constant, builtinValues)
	case o.dialect.isWGSL && c.startsMember(previous), !o.dialect.isWGSL && before == "uniform":
		c.addUniforms()
		if !o.dialect.isWGSL {
			c.addNames()
		}
	case before == "var" && o.token(previous-1).text == ")":
		for _, name := range c.effect.textures() {
			c.addDeclaration(name, "texture_2d<f32>", "A texture among a pass's inputs.", ";")
		}
	case o.dialect.isWGSL && beginsWGSL(before), before == "struct", !o.dialect.isWGSL && o.dialect.isType(before):
		// A new name is being chosen.
	default:
		c.addNames()
	}
}

func (c *completer) add(found Completion, s *symbol) {
	if len(found.Label) < len(c.typed) || c.seen[found.Label] {
		return
	}
	at := strings.Index(strings.ToLower(found.Label), c.typed)
	if at == 0 || at > 0 && len(c.typed) > 1 {
		c.seen[found.Label] = true
		c.found = append(c.found, candidate{found, s, min(at, 1)})
	}
}

func (c *completer) finish(found candidate) Completion {
	found.Edit = Edit{Range{c.word.Start, c.caret}, cmp.Or(found.Edit.Text, found.Label)}
	if found.symbol != nil {
		about := c.about(found.symbol)
		found.Detail = about.Declaration
		found.Help = about.Help
	}
	return found.Completion
}

func (c *completer) addSymbol(s *symbol) {
	if s.file != c.file || s.at != c.word { // The word that is being typed may look like a declaration.
		c.add(Completion{Label: s.name, Kind: s.kind}, s)
	}
}

func (c *completer) addWords(kind Kind, words []string) {
	for _, word := range words {
		c.add(Completion{Label: word, Kind: kind}, nil)
	}
}

// addNames adds all that is visible, the nearest first, and then what another shared include would make visible.
func (c *completer) addNames() {
	for _, s := range slices.Backward(c.file.locals) {
		if s.scope.Start <= c.word.Start && c.word.Start < s.scope.End {
			c.addSymbol(s)
		}
	}
	for _, file := range c.visible {
		for _, s := range file.globals {
			if !strings.HasPrefix(s.name, "weft_") {
				c.addSymbol(s)
			}
		}
	}
	for _, s := range slices.Concat(c.defines, c.file.dialect.predeclared) {
		c.addSymbol(s)
	}
	c.addWords(Keyword, c.file.dialect.keywords)
	if c.file.dialect.isWGSL && len(c.typed) > 1 {
		c.addUnincluded()
	}
}

func (c *completer) addUnincluded() {
	line := 0
	if last := len(c.file.includes) - 1; last >= 0 && c.file.includes[last].at.End < c.word.Start {
		line = c.file.lineStart(c.file.includes[last].at.Start)
	}
	for _, name := range shaders.SharedIncludes() {
		file := "<" + name + ">"
		known := c.service.outlines[file]
		if known == nil {
			known = c.service.outline(file, shaders.SharedText(file), c.file.dialect)
		}
		includeLine := Edit{Range{line, line}, "#include " + file + "\n"}
		for _, s := range known.globals {
			c.add(Completion{Label: s.name, Kind: s.kind, Import: includeLine}, s)
		}
	}
}

// addMembers adds the members of the operand that ends at a token.
func (c *completer) addMembers(last int) {
	n := c.inference()
	typ, _ := n.ofOperand(c.file, last)
	typ = n.plain(typ)
	if owner := c.typeNamed(typ); owner != nil {
		for _, member := range owner.members {
			c.addSymbol(member)
		}
	}
	for _, letters := range []string{"xyzw"[:width(typ)], "rgba"[:width(typ)]} {
		for i := range letters {
			c.add(Completion{Label: letters[i : i+1], Kind: Member, Detail: n.resized(typ, 1)}, nil)
		}
		for size := 2; size <= len(letters); size++ {
			c.add(Completion{Label: letters[:size], Kind: Member, Detail: n.resized(typ, size)}, nil)
		}
	}
}

// startsMember reports whether a new member of a struct comes after a token.
func (c *completer) startsMember(previous int) bool {
	o := c.file
	if text := o.token(previous).text; text != "{" && text != "," {
		return false
	}
	open := previous
	for open > 0 && o.token(open).text != "{" && o.token(open).text != "}" && o.token(open).text != ";" {
		open--
	}
	return o.token(open).text == "{" && o.token(open-2).text == "struct"
}

// addUniforms adds a declaration for each value that the definition or Weft supplies, unless it has been declared.
func (c *completer) addUniforms() {
	var params []effects.Param
	if c.effect.Definition != nil {
		params = c.effect.Definition.Params
	}
	end := ";"
	if c.file.dialect.isWGSL {
		end = ","
	}
	for _, p := range slices.Concat(params, builtinUniforms) {
		if typ := uniformType(&p, c.file.dialect.isWGSL); typ != "" {
			c.addDeclaration(p.Uniform, typ, c.effect.uniformHelp(p.Uniform), end)
		}
	}
}

func (c *completer) addDeclaration(name, typ, help, end string) {
	for _, s := range c.file.declares {
		if s.name == name && !s.isLocal() && s.at != c.word {
			return
		}
	}
	text := typ + " " + name
	if c.file.dialect.isWGSL {
		text = name + ": " + typ
	}
	c.add(Completion{Label: name, Kind: Variable, Detail: text, Help: help, Edit: Edit{Text: text + end}}, nil)
}
