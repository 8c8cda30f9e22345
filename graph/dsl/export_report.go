package dsl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// warnDiffers warns that another host may not draw n as Weft does. It does nothing if the output does not need n.
func (ex *exporter) warnDiffers(n *nodeInfo, format string, args ...any) {
	if n.reachable {
		ex.report(n, diag.Warning, codeDiffers, format, args...)
	}
}

func (ex *exporter) report(n *nodeInfo, severity diag.Severity, code, format string, args ...any) {
	ex.diags.Add(diag.Diagnostic{
		Span:     n.Span,
		Severity: severity,
		Code:     code,
		Node:     string(n.ID),
		Message:  fmt.Sprintf(format, args...),
	})
}

// summary is a note that is reported once, with a list of all the subjects that it applies to.
type summary struct{ code, text string }

var (
	unreachableSummary = summary{codeWeftOnly, "other hosts ignore nodes that do not lead to the output"}
	labelSummary       = summary{codeWeftOnly, "other hosts ignore the names or groups of"}
	valueSummary       = summary{codeWeftOnly, "other hosts ignore settings that have no effect now"}
	extraSummary       = summary{codeWeftOnly, "other hosts ignore the fields"}
	fileSummary        = summary{codeWeftOnly, "other hosts must be given the files of"}
	settingSummary     = summary{codeWeftOnly, "other hosts ignore the project's"}
	builtinSummary     = summary{codeNeeds, "another host needs Weft's built-in effects, which weft pack gives it"}
	missingSummary     = summary{codeNeeds, "another host needs the effects that are missing here"}
	librarySummary     = summary{codeNeeds, "the text does not name its libraries, which must be given with --library"}
	surfaceSummary     = summary{codeNeeds, "another host needs more than the standard eight surfaces"}
)

func (ex *exporter) addToSummary(s summary, subject string) {
	ex.summaries[s] = append(ex.summaries[s], subject)
}

// reportSummaries reports each summary that has subjects. It shortens a long list, unless the list says what another
// host needs.
func (ex *exporter) reportSummaries() {
	const most = 12
	for _, dir := range ex.doc.Libraries.Dirs() {
		ex.addToSummary(librarySummary, dir)
	}
	byText := func(a, b summary) int { return strings.Compare(a.text, b.text) }
	for _, s := range slices.SortedFunc(maps.Keys(ex.summaries), byText) {
		subjects := slices.Compact(slices.Sorted(slices.Values(ex.summaries[s])))
		if more := len(subjects) - most; more > 0 && s.code != codeNeeds {
			subjects = append(subjects[:most], fmt.Sprintf("and %d more", more))
		}
		message := s.text + ": " + strings.Join(subjects, ", ")
		ex.diags.Add(diag.Diagnostic{Severity: diag.Note, Code: s.code, Message: message})
	}
}
