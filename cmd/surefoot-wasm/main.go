//go:build js && wasm

// Surefoot-wasm is the module that the extension's worker runs. It only joins internal/front/extension
// to the worker's JavaScript, whose side is web/extension/worker/module.ts. All values cross as JSON.
package main

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/extension"
)

func main() {
	// The worker lives for one run, on one thread, where each collection is a pause.
	debug.SetGCPercent(400)
	h := host{js.Global().Get("surefootHost")}
	x := &extension.Extension{Storage: h, Fetch: h.fetch, Connect: h.connect}
	type abandoned struct {
		Site  string
		Began time.Time
	}
	h.Call("ready", map[string]any{
		"lookUp": offer(x.LookUp),
		"test":   offer(x.Test),
		"clean":  offer(func(_ context.Context, s extension.Server) (extension.Server, error) { return s.Clean() }),
		"sync":   offer(func(ctx context.Context, s extension.Server) (extension.Synced, error) { return x.Sync(ctx, s), nil }),
		"run": offer(func(ctx context.Context, request extension.Request) (report.Result, error) {
			return x.Run(ctx, request, func(event report.Event) { h.Call("progress", marshal(event)) })
		}),
		"abandoned": offer(func(ctx context.Context, run abandoned) (report.Result, error) {
			return x.Abandoned(ctx, run.Site, run.Began), nil
		}),
	})
	select {}
}

// offer makes a function that takes (input, resolve, reject, signal), and returns at once.
func offer[In, Out any](do func(context.Context, In) (Out, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		text, resolve, reject, signal := args[0].String(), args[1], args[2], args[3]
		ctx, cancel := context.WithCancel(context.Background())
		aborted := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
		if signal.Call("addEventListener", "abort", aborted); signal.Get("aborted").Bool() {
			cancel()
		}
		go func() {
			defer aborted.Release()
			defer signal.Call("removeEventListener", "abort", aborted)
			defer cancel()
			var in In
			var out Out
			err := json.Unmarshal([]byte(text), &in)
			if err == nil {
				out, err = do(ctx, in)
			}
			if err != nil {
				reject.Invoke(err.Error())
				return
			}
			resolve.Invoke(marshal(out))
		}()
		return nil
	})
}

func marshal(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err) // the values are ours, and always have a JSON form
	}
	return string(text)
}
