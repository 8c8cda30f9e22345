package plan

import (
	"strings"
	"testing"
)

func TestAPanicOfTheOptimiserBecomesAnError(t *testing.T) {
	var m memo[int]
	jobs := []job[int]{{key: "a", run: func() (int, error) { panic("out of range") }}}
	for range 2 {
		if _, err := m.all(jobs); err == nil || !strings.Contains(err.Error(), "out of range") {
			t.Errorf("the error is %v", err)
		}
	}
}
