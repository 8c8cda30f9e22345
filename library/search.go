package library

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/sahilm/fuzzy"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// Search is Index.Search for a catalog that is searched only once.
func Search(cat *effects.Catalog, query string) []*effects.Definition {
	return NewIndex(cat).Search(query)
}

// Index is a list of effects that has been prepared for searching.
type Index struct{ entries []indexEntry }

// indexEntry holds the lower-case words by which one effect is found.
type indexEntry struct {
	def          *effects.Definition
	fullNames    []string // the name and the function, each with its words joined
	nameWords    []string
	names        []string // fullNames and nameWords together
	keywords     []string // each with its words joined
	keywordWords []string
	tags         []string // including the namespace
	description  []string
	bias         int // decides between effects that match equally well
}

// NewIndex prepares the effects of a catalog. It leaves out those that are hidden or deprecated.
func NewIndex(cat *effects.Catalog) *Index {
	x := new(Index)
	for _, def := range cat.All() {
		if !def.Hidden && def.DeprecatedBy == "" {
			x.entries = append(x.entries, newIndexEntry(def))
		}
	}
	return x
}

func newIndexEntry(def *effects.Definition) indexEntry {
	name := words(def.Name)
	fn := words(def.ID.Func())
	e := indexEntry{
		def:         def,
		fullNames:   []string{strings.Join(name, ""), strings.Join(fn, "")},
		nameWords:   slices.Concat(name, fn),
		tags:        strings.Fields(respell(def.ID.Namespace() + " " + strings.Join(def.Tags, " "))),
		description: words(def.Description),
	}
	e.names = slices.Concat(e.fullNames, e.nameWords)
	for _, keyword := range def.Keywords {
		parts := words(keyword)
		e.keywords = append(e.keywords, strings.Join(parts, ""))
		e.keywordWords = append(e.keywordWords, parts...)
	}
	e.bias = -min(len(e.fullNames[1]), longestName)
	if def.Builtin {
		e.bias += builtinBonus
	}
	if def.Gives() != effects.Picture {
		e.bias -= noPicturePenalty
	}
	return e
}

// Search returns the effects that match every word of the query, best first. A word matches an effect's name or
// function if it is their start, a part of them, their letters in order with gaps, or one of their words with a typing
// mistake. It also matches if it begins a keyword, a tag, the namespace or a word of the description. Of effects that
// match equally well, the built-in ones come first. An empty query gives all the effects, sorted by ID.
func (x *Index) Search(query string) []*effects.Definition {
	type result struct {
		def   *effects.Definition
		score int
	}
	terms := strings.FieldsFunc(respell(query), isSeparator)
	var results []result
	for i := range x.entries {
		if score, ok := x.entries[i].match(terms); ok {
			results = append(results, result{x.entries[i].def, score})
		}
	}
	slices.SortStableFunc(results, func(a, b result) int { return cmp.Compare(b.score, a.score) })
	found := make([]*effects.Definition, len(results))
	for i, r := range results {
		found[i] = r.def
	}
	return found
}

// These are the scores of one word of the query, by where it is found.
const (
	nameStart    = 700
	nameWord     = 600
	keywordWord  = 520
	keywordStart = 460
	wholeTag     = 400
	namePart     = 350
	tagStart     = 300
	description  = 200
	nameTypo     = 150
	keywordTypo  = 120
	nameLetters  = 100
)

// These scores are added if the whole query is an effect's name or one of its keywords.
const (
	wholeName    = 2000
	firstKeyword = 600
	wholeKeyword = 300
)

// These make an effect's bias. Of two equal matches, the one with the shorter name comes first. The others are only
// just large enough to outweigh that.
const (
	longestName      = 20
	builtinBonus     = 25
	noPicturePenalty = 50 // for an effect that shows nothing by itself
)

func (e *indexEntry) match(terms []string) (score int, ok bool) {
	if len(terms) == 0 {
		return 0, true
	}
	phrase := strings.Join(terms, "")
	keyword := slices.Index(e.keywords, phrase)
	for _, term := range terms {
		points := e.matchWord(term)
		if points == 0 && keyword < 0 {
			return 0, false
		}
		score += points
	}
	switch {
	case slices.Contains(e.fullNames, phrase) || respell(string(e.def.ID)) == strings.Join(terms, "."):
		score += wholeName
	case keyword == 0:
		score += firstKeyword
	case keyword > 0:
		score += wholeKeyword
	}
	return score + e.bias, true
}

// matchWord returns the score of one word of a query, which is 0 if the word does not match.
func (e *indexEntry) matchWord(term string) int {
	mayBeMistyped := len(term) > 3
	switch {
	case anyWord(e.fullNames, strings.HasPrefix, term) || slices.Contains(e.nameWords, term):
		return nameStart
	case anyWord(e.nameWords, strings.HasPrefix, term):
		return nameWord
	case slices.Contains(e.keywordWords, term) || slices.Contains(e.keywords, term):
		return keywordWord
	case anyWord(e.keywordWords, strings.HasPrefix, term) || anyWord(e.keywords, strings.HasPrefix, term):
		return keywordStart
	case slices.Contains(e.tags, term):
		return wholeTag
	case anyWord(e.fullNames, strings.Contains, term):
		return namePart
	case anyWord(e.tags, strings.HasPrefix, term):
		return tagStart
	case anyWord(e.description, strings.HasPrefix, term):
		return description
	case mayBeMistyped && diag.Closest(term, e.names) != "":
		return nameTypo
	case mayBeMistyped && diag.Closest(term, e.keywords) != "":
		return keywordTypo
	}
	scattered := fuzzy.Find(term, []string{e.def.ID.Func(), e.def.Name})
	if len(scattered) == 0 {
		return 0
	}
	return min(max(nameLetters/2+scattered[0].Score/2, 1), nameLetters)
}

func anyWord(words []string, test func(word, term string) bool, term string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return test(word, term) })
}

// spellings turns British spellings into American ones. It also covers a word that has only partly been typed.
var spellings = strings.NewReplacer("colour", "color", "colou", "color", "grey", "gray", "centre", "center")

// respell returns text in lower case, and in the one spelling that the index holds.
func respell(text string) string { return spellings.Replace(strings.ToLower(text)) }

// words splits text into lower-case words, at separators and at the capital letters of camelCase.
func words(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return strings.FieldsFunc(respell(spaced.String()), isSeparator)
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
