package code

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// scrub is a number in the text that is being dragged.
type scrub struct {
	from, to int // its place, which includes a minus sign that is its own
	value    float64
	decimals int // 0 for a whole number
	step     float64
	startX   int
	signed   bool // It may be negative.
	moved    bool
	version  int // that of the text in which it has this place
}

// plainNumber matches a decimal number with no exponent. A suffix such as f or u is left as it is.
var plainNumber = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)[fhiuFU]?$`)

// numberAt returns the number at an offset, or nil if there is none that can be dragged.
func (b *buffer) numberAt(offset int) *scrub {
	inNumber := func(r rune) bool { return r == '.' || inWord(r) }
	from := len(strings.TrimRightFunc(b.text[:offset], inNumber))
	to := len(b.text) - len(strings.TrimLeftFunc(b.text[offset:], inNumber))
	parts := plainNumber.FindStringSubmatch(b.text[from:to])
	if parts == nil || strings.HasSuffix(b.text[:from], "e-") || strings.HasSuffix(b.text[:from], "e+") {
		return nil
	}
	s := &scrub{from: from, to: from + len(parts[1]), step: 1, signed: parts[0][len(parts[0])-1]|0x20 != 'u'}
	s.value, _ = strconv.ParseFloat(parts[1], 64) // The pattern admits only numbers.
	if _, fraction, ok := strings.Cut(parts[1], "."); ok {
		// A step is about a hundredth of the number, and at least its last digit.
		s.step = max(math.Pow(10, math.Floor(math.Log10(s.value))-2), math.Pow(10, -float64(max(len(fraction), 2))))
		s.decimals = max(len(fraction), int(math.Round(-math.Log10(s.step))), 1)
	}
	if before, negative := strings.CutSuffix(b.text[:from], "-"); negative {
		before = strings.TrimRight(before, " \t\n")
		afterOperator := before != "" && strings.ContainsAny(before[len(before)-1:], "(,=*/<>?:[+")
		if afterOperator || strings.HasSuffix(before, "return") {
			s.from--
			s.value = -s.value
		} else {
			s.signed = false // A second minus sign would make another operator.
		}
	}
	return s
}

// dragNumber gives the number the value for the pointer's place. One drag is one undo step.
func (s *scrub) dragNumber(e *editor) {
	cellsPerStep := 0.25
	if s.decimals == 0 {
		cellsPerStep = 2
	}
	steps := math.Round(float64(e.pointer.X-s.startX) / float64(e.cell) / cellsPerStep)
	if steps == 0 && !s.moved {
		return
	}
	value := s.value + steps*s.step
	if !s.signed {
		value = max(value, 0)
	}
	text := strconv.FormatFloat(value, 'f', s.decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	e.together(s.moved, func() { e.replace(s.from, s.to, text) })
	s.to = s.from + len(text)
	s.moved = true
	s.version = e.version
	e.scrubbed = true
}
