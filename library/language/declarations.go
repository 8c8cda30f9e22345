package language

import "strings"

// wgslDeclaration reads any declaration that starts at a word. It returns the index of the last token read.
func (r *reader) wgslDeclaration(i int) int {
	word := r.tokens[i].text
	name := i + 1
	if word == "var" && r.token(name).text == "<" {
		name = r.skipTo(name+1, "", true) + 1
	}
	switch {
	case r.token(i+1).text == ":" && (r.owner != nil || r.inHeader(i)):
		end := r.skipTo(i+2, ",@", true)
		end = r.nextMember(i+2, end) // A member that is being typed has no comma yet.
		r.declare(i, Variable, i, end).typ = r.joined(i+2, end)
		return end - 1
	case r.token(name).kind != wordToken:
	case word == "fn":
		r.closeAll(r.tokens[i].start) // Functions do not nest, so this mends a missing brace.
		closing := r.skipTo(name+2, "", false)
		body := r.skipTo(closing+1, "", false)
		f := r.function(name, i, closing, body)
		if r.token(closing+1).text == "->" {
			f.typ = r.joined(r.skipAttributes(closing+2), body)
		}
		return name
	case word == "let" || word == "var":
		return r.wgslVariable(i, name, Variable)
	case word == "const" || word == "override":
		return r.wgslVariable(i, name, Constant)
	case word == "alias":
		end := r.skipTo(name, "", true)
		r.declare(name, Type, i, end).typ = r.joined(name+2, end)
		return name
	}
	return i
}

// nextMember returns the index of the first name before end that a colon follows, or else end.
func (r *reader) nextMember(from, end int) int {
	for i := from; i < end; i++ {
		if r.token(i+1).text == ":" {
			return i
		}
	}
	return end
}

// inHeader reports whether a token is within the brackets of the innermost scope, and that is a header.
func (r *reader) inHeader(i int) bool {
	last := len(r.scopes) - 1
	return last >= 0 && r.scopes[last].header && i < r.scopes[last].from
}

func (r *reader) skipAttributes(i int) int {
	for r.token(i).text == "@" {
		i += 2
		if r.token(i).text == "(" {
			i = r.skipTo(i+1, "", false) + 1
		}
	}
	return i
}

func (r *reader) wgslVariable(first, name int, kind Kind) int {
	equals := name + 1
	typ := ""
	if r.token(name+1).text == ":" {
		equals = r.skipTo(name+2, "=", true)
		typ = r.joined(name+2, equals)
	}
	end := equals
	if r.token(equals).text == "=" {
		end = r.skipTo(equals+1, "", false)
	}
	s := r.declare(name, kind, first, end)
	s.typ = typ
	s.init = [2]int{equals + 1, end}
	return name
}

// function declares a function, and begins the scope of its parameters. closing is the bracket after those, and end is
// the token after its header.
func (r *reader) function(name, first, closing, end int) *symbol {
	f := r.declare(name, Function, first, end)
	for i := name + 2; i < closing; i++ {
		next := min(r.skipTo(i, ",", r.dialect.isWGSL), closing)
		if param := r.text[r.token(i).start:max(r.token(next-1).end(), r.token(i).start)]; param != "void" {
			f.params = append(f.params, strings.Join(strings.Fields(param), " "))
		}
		i = next
	}
	r.scopes = append(r.scopes, scope{header: true, from: closing})
	return f
}

// glslDeclaration reads any declaration whose type is a word. It returns the index of the last token read.
func (r *reader) glslDeclaration(i int) int {
	word := r.tokens[i].text
	name := i + 1
	if word == "uniform" && r.token(i+2).text == "{" && len(r.scopes) == 0 {
		return i + 2 // The members of a uniform block are globals.
	}
	if r.token(name).text == "[" {
		name = r.skipTo(name+1, "", false) + 1
	}
	t := r.token(name)
	if r.dialect.isKeyword[word] || t.kind != wordToken || t.directive || !r.canName(t.text) ||
		r.token(i-1).text == "." || !r.token(name+1).isAnyOf("(=;,[)") {
		return i
	}
	typ := r.joined(i, name)
	first := i
	for r.dialect.isKeyword[r.token(first-1).text] && r.token(first-1).text != "else" {
		first--
	}
	switch {
	case r.token(name+1).text != "(":
		return r.glslVariables(first, name, typ)
	case len(r.scopes) == 0:
		closing := r.skipTo(name+2, "", false)
		r.function(name, first, closing, closing+1).typ = typ
		return name
	}
	return i
}

func (r *reader) canName(word string) bool {
	return !r.dialect.isKeyword[word] && !r.dialect.isType(word)
}

// glslVariables reads the variables that follow one type, of which name is the first.
func (r *reader) glslVariables(first, name int, typ string) int {
	kind := Variable
	if r.tokens[first].text == "const" {
		kind = Constant
	}
	for {
		end := r.skipTo(name+1, ",", false)
		s := r.declare(name, kind, first, end)
		s.typ = typ
		if r.token(name+1).text == "[" {
			s.typ += "[]"
		}
		// After a comma comes another variable, or else another parameter with a type of its own.
		next := r.token(end + 1)
		if r.token(end).text != "," || next.kind != wordToken || !r.canName(next.text) ||
			r.token(end+2).kind == wordToken {
			return name
		}
		name = end + 1
	}
}
