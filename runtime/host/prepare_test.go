package host

import (
	"testing"

	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

func TestAPreparedPlanIsLoadedByItsIDAlone(t *testing.T) {
	p, old := running(t, Options{}, "fill().write(o0)")
	cat := enginetest.Catalog(t, enginetest.Library(t, ""))
	doc := enginetest.Import(t, cat, "search user\nfill().gain(amount: 0.4).write(o0)", 4, 4)
	general, _ := new(plan.Planner).Compile(doc, cat, plan.Options{})
	tuned, _ := new(plan.Planner).Compile(doc, cat, plan.Options{Tune: &plan.Tuning{}})
	expectRed := func(run Run, want uint8) {
		t.Helper()
		reply, err := p.Draw(run)
		if err != nil {
			t.Fatal(err)
		}
		if red := reply.Pictures[0].Pix[0]; red != want {
			t.Errorf("the picture's red is %d, want %d", red, want)
		}
	}
	for i, pl := range []*plan.Plan{general, tuned} {
		if err := p.Prepare(PlanID(i+1), pl); err != nil {
			t.Fatal(err)
		}
	}
	expectRed(old, 255)
	for _, id := range []PlanID{1, 2} {
		if _, err := p.LoadPrepared(id); err != nil {
			t.Fatal(err)
		}
	}
	expectRed(firstFrame(general), 102)
	run := firstFrame(tuned)
	run.Tuned = true
	expectRed(run, 102)
	if _, err := p.LoadPrepared(1); err == nil {
		t.Error("the engine still held a plan that it had loaded")
	}
}

func TestATunedPlanIsNotCompiledOnceAnEditHasOutdatedIt(t *testing.T) {
	p, _ := running(t, Options{}, "fill().write(o0)")
	cat := enginetest.Catalog(t, enginetest.Library(t, ""))
	doc := enginetest.Import(t, cat, "search user\nfill().gain(amount: 0.4).write(o0)", 4, 4)
	general, _ := new(plan.Planner).Compile(doc, cat, plan.Options{})
	tuned, _ := new(plan.Planner).Compile(doc, cat, plan.Options{Tune: &plan.Tuning{}})
	if err := p.Prepare(2, general); err != nil {
		t.Fatal(err)
	}
	before, _ := p.Open()
	if err := p.Prepare(1, tuned); err == nil {
		t.Error("the outdated plan is reported as ready")
	}
	if after, err := p.Open(); err != nil || after.Stats.Pipelines != before.Stats.Pipelines {
		t.Errorf("the pipelines went from %d to %d: %v", before.Stats.Pipelines, after.Stats.Pipelines, err)
	}
}

func TestOnlyTheNewestPreparedPlanOfEachKindIsKept(t *testing.T) {
	var held preparedPlans
	newest := &plan.Plan{}
	tuned := &plan.Plan{Tuned: true}
	for _, p := range []NumberedPlan{{1, &plan.Plan{}}, {2, tuned}, {4, newest}, {3, &plan.Plan{}}} {
		held.put(p)
	}
	for id, want := range []*plan.Plan{nil, nil, tuned, nil, newest} {
		if got := held.take(PlanID(id)); got != want {
			t.Errorf("plan %d is %p, want %p", id, got, want)
		}
	}
}
