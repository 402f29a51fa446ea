package tab_test

import (
	"testing"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

func TestIsHeartbeat(t *testing.T) {
	for message, want := range map[string]bool{
		"2": true, "h": true, "\n": true, "PING": true, `{"type":6}` + "\x1e": true, `{"type":"ping","message":17}`: true,
		`[null,"7","phoenix","heartbeat",{}]`: true, `[null,"7","phoenix","phx_reply",{"status":"ok"}]`: true,
		"ok": false, `["4","4","lv:a","phx_join",{}]`: false, `42["reset","ann@alder.test"]`: false, `{"name":"shipping"}`: false,
	} {
		if tab.IsHeartbeat(message) != want {
			t.Errorf("%q: want %v", message, want)
		}
	}
}
