package export

import "context"

// These are the older names that bench_test.go still uses.
type (
	task   = resolvedJob
	stream = streamSink
)

func (j Job) settle() (*task, error) { return j.resolve() }

func (r *task) pump(ctx context.Context, stateful bool, out sink) error {
	return r.runPipeline(ctx, stateful, out)
}
