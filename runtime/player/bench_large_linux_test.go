package player

import (
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// BenchmarkDelete times deleting one node of 2,000, until the picture follows. The picture is tiny, so that its pixels
// take no time. It also reports the processor time of both processes, and the most memory that the engine has held.
func BenchmarkDelete(b *testing.B) {
	b.Run("paused", func(b *testing.B) { benchmarkDelete(b, false) })
	b.Run("playing", func(b *testing.B) { benchmarkDelete(b, true) })
}

func benchmarkDelete(b *testing.B, playing bool) {
	cat := enginetest.Catalog(b)
	request := Request{Doc: enginetest.Import(b, cat, enginetest.LargeProgram(cat, 2000), 32, 18), Catalog: cat}
	request.Viewer.Size = image.Pt(32, 18)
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
	var victims []graph.NodeID
	for _, id := range request.Doc.IDs() {
		if request.Doc.Nodes[id].Effect.Namespace() == "filter" {
			victims = append(victims, id)
		}
	}
	engine := p.Status().EnginePID
	editorBefore := processorTime(b, os.Getpid())
	engineBefore := processorTime(b, engine)
	for b.Loop() {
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
