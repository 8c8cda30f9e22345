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

// BenchmarkDelete times deleting one node of 2,000 in a paused player, until the picture follows. The picture is tiny,
// so that its pixels take no time. It also reports the processor time of both processes, and the engine's memory.
func BenchmarkDelete(b *testing.B) {
	cat := enginetest.Catalog(b)
	request := Request{Doc: enginetest.Import(b, cat, enginetest.LargeProgram(cat, 2000), 32, 18), Catalog: cat}
	request.Viewer.Size = image.Pt(32, 18)
	changes := make(chan struct{}, 1)
	p := New(func() { signal(changes) })
	defer p.Close()
	p.Play(false)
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
	var victims []graph.NodeID
	for _, id := range request.Doc.IDs() {
		if request.Doc.Nodes[id].Effect.Namespace() == "filter" {
			victims = append(victims, id)
		}
	}
	engine := p.Status().EnginePID
	editorBefore, _ := usage(b, os.Getpid())
	engineBefore, _ := usage(b, engine)
	for b.Loop() {
		var err error
		if request.Doc, err = (graph.DeleteNodes{Nodes: victims[:1]}).Apply(request.Doc); err != nil {
			b.Fatal(err)
		}
		victims = victims[1:]
		show()
	}
	editorAfter, _ := usage(b, os.Getpid())
	engineAfter, resident := usage(b, engine)
	b.ReportMetric((editorAfter-editorBefore)/float64(b.N), "editor-cpu-ms")
	b.ReportMetric((engineAfter-engineBefore)/float64(b.N), "engine-cpu-ms")
	b.ReportMetric(resident, "engine-MiB")
}

// usage returns the milliseconds of processor time that a process has used, and its resident MiB.
func usage(b *testing.B, pid int) (milliseconds, resident float64) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		b.Fatal(err)
	}
	// The fields are numbered as in proc_pid_stat(5). The second is the program's name, which may hold spaces.
	fields := strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:]))
	field := func(number int) float64 {
		n, _ := strconv.ParseFloat(fields[number-3], 64)
		return n
	}
	const tick = 10 // milliseconds
	return (field(14) + field(15)) * tick, field(24) * float64(os.Getpagesize()) / (1 << 20)
}
