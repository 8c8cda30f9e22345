package host

import (
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
)

// A notice is a line on the child's standard error that is meant for the parent. It is written
// before the work that it announces, so it arrives even if that work kills the child.
type notice struct {
	Activity *engine.Activity `json:",omitempty"` // what Worker does from now on
	Worker   worker           `json:",omitempty"`
	Fatal    string           `json:",omitempty"` // why the child is about to end; Activity is then what is to blame
	Node     graph.NodeID     `json:",omitempty"` // the node whose script printed Log
	Log      string           `json:",omitempty"`
}

// noticePrefix starts every notice, which tells it from what drivers print.
const noticePrefix = "\x1eweft "

var noticeMu sync.Mutex

func (n notice) send() {
	text, _ := json.Marshal(n) // This cannot fail, because a notice holds only strings and numbers.
	noticeMu.Lock()
	defer noticeMu.Unlock()
	fmt.Fprintf(os.Stderr, "%s%s\n", noticePrefix, text)
}

// worker names a goroutine of the child that announces its activities.
type worker int64

// These workers always exist. Each run of an asyncInit is another worker, with a higher number.
const (
	drawingWorker worker = iota
	compilingWorker
)

func (w worker) isAsyncInit() bool { return w > compilingWorker }

// announce tells the parent that the engine starts an activity, or ends one if a.What is empty.
func announce(a engine.Activity) {
	if a.Background {
		announceFor(compilingWorker, a)
	} else {
		announceFor(drawingWorker, a)
	}
}

func announceFor(w worker, a engine.Activity) {
	guard.track(w, a)
	notice{Activity: &a, Worker: w}.send()
}

// These are the time limits of an asyncInit, in the unit of engine.Activity.TimeFactor.
const (
	// asyncInitAllowance is a little above the limit at which the interpreter stops an asyncInit by itself.
	asyncInitAllowance = 62
	// stoppingAllowance gives an asyncInit that was told to stop as long as any other script has.
	stoppingAllowance = 1
)

// asyncInits counts the runs of asyncInit hooks in this process.
var asyncInits atomic.Int64

// announceAsyncInit announces the start of an asyncInit, which goes on between the parent's calls. It returns the
// functions that announce that the hook was told to stop, and that it has ended.
func announceAsyncInit(def *effects.Definition) (stopping, ended func()) {
	w := compilingWorker + worker(asyncInits.Add(1))
	allow := func(allowance int) {
		what := "running asyncInit of " + string(def.ID)
		announceFor(w, engine.Activity{Span: def.Span, What: what, TimeFactor: allowance})
	}
	allow(asyncInitAllowance)
	return func() { allow(stoppingAllowance) }, func() { announceFor(w, engine.Activity{}) }
}
