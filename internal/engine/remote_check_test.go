package engine_test

import (
	"encoding/json"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/remote"
)

// The printed mutation stands alone: sent as it is, it does the flow and says whether a pattern is new.
func TestCompiledSuccessCheck(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		before    string
		fullWaits bool
		want      string
	}{
		"new words": {"", true, `{"found":true,"matched":"all set"}`},
		"old words": {"<p>All set</p>", false, `{"found":false,"matched":null}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(resetPage+c.before, pages{"POST /mail": "<p>All set</p>"}))
			s.useBQL()
			mutation, err := remote.Compile(s.job(engine.Job{}), s.remoteBook("type __IDENTITY__", "click Request link"), nil, c.fullWaits)
			if err != nil {
				t.Fatal(err)
			}
			reply, err := s.engine.Remote.Send(t.Context(), mutation)
			if err != nil {
				t.Fatal(err)
			}
			var check struct{ Value string }
			if err := json.Unmarshal(reply.Data["success_check"], &check); err != nil || check.Value != c.want {
				t.Errorf("the check says %s, %v; errors: %v", check.Value, err, reply.Errors)
			}
		})
	}
}
