package player

import (
	"flag"
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

var deleteWidth = flag.Int("width", 32, "the width of the picture in BenchmarkDelete")

// BenchmarkDelete times deleting one node of 2,000, until the picture follows. It tries three shapes of graph, and
// nodes at three places in the order of drawing. By default the picture is tiny, so that its pixels take no time. It
// also reports the processor time of both processes, and the most memory that the engine has held.
func BenchmarkDelete(b *testing.B) {
	cat := enginetest.Catalog(b)
	shapes := []struct {
		name    string
		program func(*effects.Catalog, int) string
	}{{"stack", enginetest.LargeProgram}, {"tree", enginetest.TreeProgram}, {"chain", enginetest.LongProgram}}
	for _, shape := range shapes {
		doc := enginetest.Import(b, cat, shape.program(cat, 2000), *deleteWidth, *deleteWidth*9/16)
		for i, place := range []string{"start", "middle", "end"} {
			b.Run(shape.name+"/"+place, func(b *testing.B) { benchmarkDelete(b, cat, doc, 0.45*float64(i), false) })
		}
		if shape.name == "stack" {
			b.Run("playing", func(b *testing.B) { benchmarkDelete(b, cat, doc, 0.45, true) })
		}
	}
}

// filtersFrom lists every ninth filter of a document in the order of drawing, after it has left out a part of them.
func filtersFrom(cat *effects.Catalog, doc *graph.Document, part float64) (filters []graph.NodeID) {
	p, _ := new(plan.Planner).Compile(doc, cat, plan.Options{})
	for i := int(part * float64(len(p.Nodes))); i < len(p.Nodes); i++ {
		if p.Nodes[i].Effect.Namespace() == "filter" {
			filters = append(filters, p.Nodes[i].Path.Canvas())
			i += 8
		}
	}
	return filters
}

func benchmarkDelete(b *testing.B, cat *effects.Catalog, doc *graph.Document, place float64, playing bool) {
	request := Request{Doc: doc, Catalog: cat}
	request.Viewer.Size = image.Pt(doc.Width, doc.Height)
	changes := make(chan struct{}, 1)
	p := New(func() { signal(changes) })
	defer p.Close()
	p.Play(playing)
	show := func() {
		p.Update(request)
		for status := p.Status(); len(status.Layouts) != len(request.Doc.Nodes); status = p.Status() {
			if status.Err != nil {
				b.Fatal(status.Err)
			}
			<-changes
		}
	}
	show()
	for general := p.Status().Passes; playing && p.Status().Passes == general; {
		<-changes // The tuned plan has fewer passes.
	}
	victims := filtersFrom(cat, doc, place)
	engine := p.Status().EnginePID
	editorBefore := processorTime(b, os.Getpid())
	engineBefore := processorTime(b, engine)
	for b.Loop() {
		if len(victims) == 0 {
			b.Fatal("there are no more nodes to delete; give -benchtime 10x")
		}
		var err error
		if request.Doc, err = (graph.DeleteNodes{Nodes: victims[:1]}).Apply(request.Doc); err != nil {
			b.Fatal(err)
		}
		victims = victims[1:]
		show()
	}
	b.ReportMetric((processorTime(b, os.Getpid())-editorBefore)/float64(b.N), "editor-cpu-ms")
	b.ReportMetric((processorTime(b, engine)-engineBefore)/float64(b.N), "engine-cpu-ms")
	b.ReportMetric(numberAfter(b, engine, "status", "VmHWM:", 0)/1024, "engine-MiB")
}

// processorTime returns the milliseconds that a process has used.
func processorTime(b *testing.B, pid int) float64 {
	// See proc_pid_stat(5). The program's name ends with a bracket, and each tick is 10 ms.
	const user, system = 11, 12
	return 10 * (numberAfter(b, pid, "stat", ")", user) + numberAfter(b, pid, "stat", ")", system))
}

// numberAfter reads a file about a process, and returns the number at that index among the words after a marker.
func numberAfter(b *testing.B, pid int, file, marker string, index int) float64 {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	if err != nil {
		b.Fatal(err)
	}
	_, after, _ := strings.Cut(string(text), marker)
	n, err := strconv.ParseFloat(strings.Fields(after)[index], 64)
	if err != nil {
		b.Fatal(err)
	}
	return n
}
