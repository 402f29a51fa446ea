package server

import (
	"fmt"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/server/live"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

const (
	eventStream = "text/event-stream"
	// slowClient is how long one event may take to send. A client that is dropped for it can rejoin.
	slowClient = 30 * time.Second
)

// stream follows a run as server-sent events. The library's own stream could not answer with a problem first.
func stream(run *live.Run, after int, pictures bool) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humago.Unwrap(ctx)
		w.Header().Set("Content-Type", eventStream)
		w.Header().Set("X-Accel-Buffering", "no") // nginx would hold the events back
		w.WriteHeader(http.StatusOK)
		connection := http.NewResponseController(w)
		_ = connection.Flush()
		// An error means that the client has left, which the run does not mind.
		_ = run.Follow(r.Context(), after, pictures, func(event live.Event) error {
			_ = connection.SetWriteDeadline(time.Now().Add(slowClient))
			if event.ID > 0 {
				fmt.Fprintf(w, "id: %d\n", event.ID)
			}
			if event.Name == "" {
				fmt.Fprint(w, ":\n\n")
			} else {
				fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event.Name, event.Data)
			}
			return connection.Flush()
		})
	}}
}

func (rs runRoutes) describeEvents() *huma.MediaType {
	events := new(huma.Schema)
	for _, event := range []struct {
		name string
		data any
	}{
		{"run", live.Info{}}, {"progress", report.Event{}}, {"pause", live.Pause{}}, {"review", live.Draft{}}, {"edits", live.Edits{}},
		{"saved", health.Summary{}}, {"batch", live.Batch{}}, {"result", report.Result{}}, {"picture", live.Picture{}},
	} {
		events.OneOf = append(events.OneOf, &huma.Schema{Title: event.name, Type: huma.TypeObject, Properties: map[string]*huma.Schema{
			"id":    {Type: huma.TypeInteger},
			"event": {Type: huma.TypeString, Enum: []any{event.name}},
			"data":  rs.api.OpenAPI().Components.Schemas.Schema(reflect.TypeOf(event.data), true, ""),
		}})
	}
	return &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeArray, Items: events}}
}
