package engine

import (
	"context"

	"github.com/surefoot/surefoot/internal/playbook"
	"github.com/surefoot/surefoot/internal/report"
)

// A Remote runs a whole playbook in a browser elsewhere, in one request.
type Remote any

// remotely runs the playbook phase by the engine's Remote.
func (r *run) remotely(context.Context, *playbook.Playbook) *ending {
	return stop(report.Failed, report.Internal, "no remote")
}
