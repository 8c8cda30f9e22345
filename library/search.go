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

// Search returns the effects that match every word of the query, best first. A word matches an effect's name or
// function if it is their start, a part of them, their letters in order with gaps, or one of their words with a typing
// mistake. It also matches if it begins a tag, the namespace or a word of the description. Hidden and deprecated
// effects are left out. An empty query gives all the other effects, sorted by ID.
func Search(cat *effects.Catalog, query string) []*effects.Definition {
	terms := strings.FieldsFunc(strings.ToLower(query), isSeparator)
	var found []*effects.Definition
	scores := map[*effects.Definition]int{}
	for _, def := range cat.All() {
		if def.Hidden || def.DeprecatedBy != "" {
			continue
		}
		if score, ok := match(def, terms); ok {
			found = append(found, def)
			scores[def] = score
		}
	}
	slices.SortStableFunc(found, func(a, b *effects.Definition) int { return cmp.Compare(scores[b], scores[a]) })
	return found
}

// These are the scores of one word of the query, by where it is found.
const (
	wholeName   = 1000
	nameStart   = 700
	nameWord    = 600
	wholeTag    = 400
	namePart    = 350
	tagStart    = 300
	description = 200
	nameTypo    = 150
	nameLetters = 100
)

// noPicturePenalty is subtracted from the score of an effect that shows nothing by itself. It is only just larger
// than the penalty for a long name.
const noPicturePenalty = 45

func match(def *effects.Definition, terms []string) (score int, ok bool) {
	if len(terms) == 0 {
		return 0, true
	}
	name := words(def.Name)
	fn := words(def.ID.Func())
	fullNames := []string{strings.Join(name, ""), strings.Join(fn, "")}
	nameWords := slices.Concat(name, fn)
	tags := strings.Fields(strings.ToLower(def.ID.Namespace() + " " + strings.Join(def.Tags, " ")))
	for _, term := range terms {
		switch {
		case anyWord(fullNames, strings.HasPrefix, term) || slices.Contains(nameWords, term):
			score += nameStart
		case anyWord(nameWords, strings.HasPrefix, term):
			score += nameWord
		case slices.Contains(tags, term):
			score += wholeTag
		case anyWord(fullNames, strings.Contains, term):
			score += namePart
		case anyWord(tags, strings.HasPrefix, term):
			score += tagStart
		case anyWord(words(def.Description), strings.HasPrefix, term):
			score += description
		case len(term) > 3 && diag.Closest(term, slices.Concat(fullNames, nameWords)) != "":
			score += nameTypo
		default:
			scattered := fuzzy.Find(term, []string{def.ID.Func(), def.Name})
			if len(scattered) == 0 {
				return 0, false
			}
			score += min(nameLetters/2+scattered[0].Score/2, nameLetters)
		}
	}
	isWholeName := slices.Contains(fullNames, strings.Join(terms, ""))
	if isWholeName || strings.EqualFold(string(def.ID), strings.Join(terms, ".")) {
		score += wholeName
	}
	if def.Gives() != effects.Picture {
		score -= noPicturePenalty
	}
	return score - min(len(fullNames[1]), 40), true // Of two equal matches, the one with the shorter name comes first.
}

func anyWord(words []string, test func(word, term string) bool, term string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return test(word, term) })
}

// words splits text into lower-case words, at separators and at the capital letters of camelCase.
func words(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), isSeparator)
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
