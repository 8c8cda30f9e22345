package wgsl

import (
	"fmt"
	"regexp"
	"strings"
)

// This file recognises GLSL's syntax in WGSL, so that a syntax error can give the WGSL form.

const selectHint = "WGSL has no ?: operator, so write select(ifFalse, ifTrue, condition)"

var (
	glslScalars = map[string]string{"float": "f32", "double": "f32", "int": "i32", "uint": "u32", "bool": "bool"}
	glslVector  = regexp.MustCompile(`^([iub]?)vec([234])$`)
	glslMatrix  = regexp.MustCompile(`^mat([234])(?:x([234]))?$`)
)

// TypeFromGLSL returns WGSL's name for a type of GLSL, or "" if the word is not such a type.
func TypeFromGLSL(word string) string {
	if m := glslVector.FindStringSubmatch(word); m != nil {
		return "vec" + m[2] + map[string]string{"": "f", "i": "i", "u": "u", "b": "<bool>"}[m[1]]
	}
	if m := glslMatrix.FindStringSubmatch(word); m != nil {
		return "mat" + m[1] + "x" + m[0][len(m[0])-1:] + "f"
	}
	if word == "sampler2D" || word == "sampler3D" {
		return "texture_" + strings.ToLower(word[len("sampler"):]) + "<f32>"
	}
	return glslScalars[word]
}

// directiveHint returns what WGSL has in place of a line for GLSL's preprocessor, or "".
func directiveHint(line string) string {
	words := append(strings.Fields(strings.TrimPrefix(line, "#")), "", "")
	switch words[0] {
	case "define":
		if name, _, isMacro := strings.Cut(words[1], "("); isMacro {
			return fmt.Sprintf("WGSL has no macros, so write a function: fn %.40s(...)", name)
		}
		return fmt.Sprintf("write const %.40s = ...;", words[1])
	case "if", "ifdef", "ifndef", "elif", "else", "endif":
		return "write an ordinary if on a constant or a define, which costs nothing"
	case "version", "extension", "pragma":
		return "WGSL has no such line, so remove it"
	}
	return ""
}

// word returns the text of the token at an offset from the next one, or "" if that is not a word.
func (p *parser) word(offset int) string {
	if i := p.at + offset; i >= 0 && i < len(p.tokens) && p.tokens[i].kind == tWord {
		return p.tokens[i].text
	}
	return ""
}

// habit returns the WGSL form of the GLSL that stands where something else was expected, or "".
func (p *parser) habit(expected string) string {
	switch {
	case p.peek().kind == tDirective:
		return directiveHint(p.peek().text)
	case expected == aDeclaration:
		return p.globalHabit()
	case p.word(-1) == "do" && p.is("{"):
		return "write loop { ... continuing { break if !(condition); } }"
	case expected == `"{"` && (p.word(-1) == "else" || p.tokens[max(p.at-1, 0)].text == ")" && p.nesting > 0):
		return "WGSL needs braces around a body, even for one statement"
	case p.word(-1) == "" || p.word(0) == "":
		return ""
	}
	return p.declarationHabit(expected)
}

// declarationHabit is habit for two words in a row, which may be a type and a name.
func (p *parser) declarationHabit(expected string) string {
	first := p.word(-1)
	name := p.word(0)
	typ := TypeFromGLSL(first)
	switch {
	case expected == `":"` && (first == "out" || first == "inout"):
		return "return the value, or take a pointer such as ptr<function, f32>"
	case expected == `":"` && first == "in":
		return "leave out in, and write the name before the type, as in x: f32"
	case typ == "" && !isSizedType(first):
		return ""
	case typ == "":
		typ = first
	}
	switch {
	case expected == `":"`:
		return fmt.Sprintf("write the name first, as in %.40s: %s", name, typ)
	case p.word(-2) == "const":
		return fmt.Sprintf("write const %.40s: %s = ...", name, typ)
	}
	return fmt.Sprintf("write var %.40s: %s, or let if it never changes", name, typ)
}

var sizedType = regexp.MustCompile(`^([fiu]32|vec[234][fiu]|mat[234]x[234]f)$`)

// isSizedType reports whether a word is one of WGSL's own scalar, vector or matrix types.
func isSizedType(word string) bool { return sizedType.MatchString(word) }

// globalHabit is habit at the start of a declaration at module scope.
func (p *parser) globalHabit() string {
	first := p.word(0)
	switch typ := TypeFromGLSL(p.word(1)); {
	case first == "precision":
		return "WGSL has no such line, so remove it"
	case first == "uniform" && strings.HasPrefix(typ, "texture"):
		return fmt.Sprintf("write @group(0) @binding(N) var %.40s: %s; and declare a sampler too", p.word(2), typ)
	case first == "uniform" && typ != "":
		return fmt.Sprintf("write @group(0) @binding(N) var<uniform> %.40s: %s;", p.word(2), typ)
	case first == "in" || first == "out" || first == "varying" || first == "attribute" || first == "layout":
		return "inputs are the entry point's parameters, and outputs are its result, each with @location(N)"
	case first == "void" && (p.word(1) == "main" || p.word(1) == "mainImage"):
		return "write @fragment fn main(@builtin(position) position: vec4f) -> @location(0) vec4f"
	case first == "void":
		return fmt.Sprintf("write fn %.40s(...)", p.word(1))
	case TypeFromGLSL(first) == "" || p.word(1) == "":
		return ""
	case p.tokens[p.at+2].text == "(":
		return fmt.Sprintf("write fn %.40s(...) -> %s", p.word(1), TypeFromGLSL(first))
	}
	return fmt.Sprintf("write var<private> %.40s: %s, or const if it never changes", p.word(1), TypeFromGLSL(first))
}
