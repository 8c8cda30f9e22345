package dsl

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// Differences returns, as warnings, those findings of an export that say why another host may draw another picture
// even though it has all the effects.
func Differences(findings diag.List) diag.List {
	findings = slices.DeleteFunc(slices.Clone(findings), func(d diag.Diagnostic) bool {
		return d.Severity == diag.Note && !strings.HasPrefix(d.Message, surfaceSummary.text)
	})
	for i := range findings {
		findings[i].Severity = diag.Warning
	}
	return findings
}
