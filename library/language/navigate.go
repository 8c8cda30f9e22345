package language

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// About describes a name.
type About struct {
	Range              // of the name that was asked about
	Declaration string // on one line
	Help        string // its comment, and what the definition says of it
}

// Hover describes the name at an offset. It reports false if nothing is known of it.
func (d *Document) Hover(offset int) (About, bool) {
	i := d.file.wordAt(offset)
	s := d.resolve(d.file, i)
	if s == nil {
		return About{}, false
	}
	about := d.about(s)
	about.Range = d.file.token(i).span()
	if s.typ == "" && s.kind != Function {
		if typ := d.inference().ofSymbol(s); typ != "" {
			about.Help = strings.TrimSpace("Its type is " + typ + ". " + about.Help)
		}
	}
	return about, true
}

func (d *Document) about(s *symbol) About {
	about := About{Declaration: s.describe(), Help: s.help}
	if s.file == nil {
		return about
	}
	parts := []string{s.file.documentation(s)}
	if !s.isLocal() && (s.kind == Member || s.kind == Variable) && !IsShared(s.file.name) {
		parts = append(parts, d.effect.uniformHelp(s.name))
	}
	if IsShared(s.file.name) && s.file.name != ir.GeneratedFile && s.file != d.file {
		parts = append(parts, "From "+s.file.name+".")
	}
	about.Help = strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
	return about
}

// Signature describes the call that the caret is in.
type Signature struct {
	About
	Params []string // Each is a part of Declaration.
	Active int      // the index of the argument at the caret
}

// ParamRanges returns the place of each parameter in the Declaration. It lacks those that a long one has no room for.
func (s Signature) ParamRanges() (ranges []Range) {
	from := strings.IndexByte(s.Declaration, '(') + 1
	for _, param := range s.Params {
		at := strings.Index(s.Declaration[from:], param)
		if at < 0 {
			break
		}
		ranges = append(ranges, Range{from + at, from + at + len(param)})
		from += at + len(param)
	}
	return ranges
}

// Signature returns the innermost call around an offset. It reports false if there is none of a known function.
func (d *Document) Signature(offset int) (Signature, bool) {
	o := d.file
	next := o.before(offset) + 1
	for open := o.opening(next); open >= 0 && !o.inComment(offset); open = o.opening(open) {
		callee := o.callee(open)
		t := o.token(callee)
		found := d.lookup(o, t.text, t.start)
		isCall := callee >= 0 && o.token(open).text == "(" && o.declares[t.start] == nil
		if !isCall || found == nil || found[0].kind != Function {
			continue
		}
		count := o.arguments(open, next)
		f := bestOverload(found, count)
		about := d.about(f)
		about.Range = t.span()
		return Signature{About: about, Params: f.params, Active: count - 1}, true
	}
	return Signature{}, false
}

// Definition returns where the name at an offset is declared, or the start of the file that an include line names.
func (d *Document) Definition(offset int) (Location, bool) {
	if in := d.file.includeAt(offset); in != nil {
		_, exists := d.effect.text(in.file)
		return Location{File: in.file}, exists
	}
	s := d.resolve(d.file, d.file.wordAt(offset))
	if s == nil || s.file == nil || s.file.name == ir.GeneratedFile {
		return Location{}, false
	}
	// A function's body is of more use than its prototype.
	for _, other := range s.file.byName[s.name] {
		hasBody := s.file.token(s.file.before(other.declared.End)+1).text == "{"
		if s.kind == Function && other.kind == Function && hasBody && slices.Equal(other.params, s.params) {
			s = other
		}
	}
	return Location{s.file.name, s.at}, true
}

// Renameable returns the name at an offset, or the reason why it cannot be renamed.
func (d *Document) Renameable(offset int) (Range, error) {
	i := d.file.wordAt(offset)
	s := d.resolve(d.file, i)
	switch {
	case s == nil:
		return Range{}, errors.New("there is no declared name here")
	case s.file == nil || s.file.name == ir.GeneratedFile || IsShared(s.file.name):
		return Range{}, fmt.Errorf("%s is not declared in this effect's shaders", s.name)
	case s.kind == Function && slices.Contains(d.entryPoints(), s.name):
		return Range{}, fmt.Errorf("the shader is run through the name %s", s.name)
	case !s.isLocal() && (s.kind == Member || s.kind == Variable) && d.effect.supplies(s.name),
		!s.isLocal() && s.kind == Constant && d.effect.defines(s.name):
		return Range{}, fmt.Errorf("%s gets its value by that name, from the definition or from Weft", s.name)
	}
	return d.file.token(i).span(), nil
}

func (d *Document) entryPoints() (names []string) {
	if !d.file.dialect.isWGSL {
		names = []string{"main", "mainImage", "transition"}
	}
	if d.effect.Definition != nil {
		for _, pass := range d.effect.Definition.Passes {
			names = append(names, pass.EntryPoint, pass.VertexEntryPoint)
		}
	}
	return names
}

// Rename returns the edits, by file and in order, that give the name at an offset another spelling in all of the
// effect's shaders. It refuses a spelling that could change what any name means.
func (d *Document) Rename(offset int, name string) (map[string][]Edit, error) {
	if _, err := d.Renameable(offset); err != nil {
		return nil, err
	}
	target := d.resolve(d.file, d.file.wordAt(offset))
	language := d.file.dialect
	tokens, _ := scan(name, language)
	isWord := len(tokens) == 1 && tokens[0].kind == wordToken && tokens[0].text == name
	if !isWord || language.isKeyword[name] || language.isType(name) {
		return nil, fmt.Errorf("%q cannot be a name", name)
	}
	edits := map[string][]Edit{}
	if name == target.name {
		return edits, nil
	}
	for _, user := range d.usersOf(target) {
		found, err := user.references(target, name)
		if err != nil {
			return nil, err
		}
		for _, at := range found {
			edits[user.file.name] = append(edits[user.file.name], Edit{at, name})
		}
	}
	return edits, nil
}

// usersOf opens each of the effect's files that can see a symbol.
func (d *Document) usersOf(s *symbol) []*Document {
	if s.isLocal() {
		return []*Document{d}
	}
	groups := [][]*outline{d.visible}
	for _, source := range d.effect.sources() {
		groups = append(groups, d.filesOf(source))
	}
	var users []*Document
	seen := map[*outline]bool{}
	for _, files := range groups {
		for _, file := range files {
			if slices.Contains(files, s.file) && !seen[file] {
				seen[file] = true
				user := *d
				user.file = file
				user.visible = d.withIncludes(append([]*outline{file}, files...))
				users = append(users, &user)
			}
		}
	}
	return users
}

// references lists the words of the document's own file that mean a symbol. It fails if the symbol cannot safely take
// another name there.
func (d *Document) references(target *symbol, name string) (found []Range, err error) {
	o := d.file
	isOwn := !IsShared(o.name) && o.name != ir.GeneratedFile
	for i, t := range o.tokens {
		if t.text == name && d.wouldClash(target, i) {
			return nil, fmt.Errorf("the name %s is already in use", name)
		}
		if t.text != target.name || !isOwn {
			continue
		}
		s := d.resolve(o, i)
		isOverload := s != nil && s.kind == Function && target.kind == Function && s.file != nil
		switch {
		case s == target || isOverload && s.file.name != ir.GeneratedFile && !IsShared(s.file.name):
			found = append(found, t.span())
		case s == nil && target.kind == Member && o.token(i-1).text == "." && !d.hasKnownOwner(i):
			line := strings.Count(o.text[:t.start], "\n") + 1
			return nil, fmt.Errorf("it is not clear which struct the %s on line %d belongs to", t.text, line)
		}
	}
	return found, nil
}

func (d *Document) hasKnownOwner(member int) bool {
	owner, _ := d.inference().ofOperand(d.file, member-2)
	return owner != ""
}

// wouldClash reports whether a word and a symbol could be confused if the symbol took the word's spelling.
func (d *Document) wouldClash(target *symbol, i int) bool {
	o := d.file
	t := o.token(i)
	declared := o.declares[t.start]
	isMember := o.token(i-1).text == "." || declared != nil && declared.kind == Member
	switch {
	case target.kind == Member:
		areSiblings := func(s *symbol) bool {
			return slices.Contains(s.members, target) && slices.Contains(s.members, declared)
		}
		return slices.ContainsFunc(o.globals, areSiblings)
	case isMember || o.token(i-1).text == "@" || o.isEnumerant(i) || o.includeAt(t.start) != nil:
		return false
	case target.isLocal():
		sharesBlock := declared != nil && declared.isLocal() && declared.scope.End == target.scope.End
		return sharesBlock || target.at.Start <= t.start && t.start < target.scope.End
	case declared != nil && declared.isLocal():
		// A local of that name would hide the symbol wherever its scope uses that.
		return strings.Contains(o.text[declared.scope.Start:min(declared.scope.End, len(o.text))], target.name)
	}
	s := d.resolve(o, i)
	return s == nil || !s.isLocal()
}
