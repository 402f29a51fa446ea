package extension_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/compat"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/extension"
)

// A sample is chrome.storage.local after one site was synced, healed, and reset for the identity.
func TestWhatEarlierReleasesStored(t *testing.T) {
	for _, path := range compat.Samples(t, "extension.json") {
		data, err := os.ReadFile(path)
		check(t, err)
		var all map[string]any
		check(t, json.Unmarshal(data, &all))
		kept, key, entry := memory{}, "", struct{ Version string }{}
		for name, value := range all {
			text, ofModule := value.(string)
			if !ofModule {
				continue
			}
			kept[name] = text
			switch kind, rest, _ := strings.Cut(name, "/"); kind {
			case "secret":
			case "commit": // renewed, so that its cooldown still runs
				check(t, json.Unmarshal([]byte(text), new(time.Time)))
				kept[name] = fmt.Sprintf("%q", time.Now().Format(time.RFC3339))
			default:
				if extension.Stored[kind+"/"] == nil {
					t.Fatalf("%s is no longer read", name)
				}
				read := extension.Stored[kind+"/"]()
				check(t, errors.Join(json.Unmarshal([]byte(text), read), json.Unmarshal([]byte(text), &entry)))
				compat.Whole(t, name, []byte(text), read)
				key = rest
			}
		}

		x := &extension.Extension{Storage: kept, Connect: func(context.Context) (tab.Conn, error) { return nil, errors.New("there is no browser") }}
		if place, err := x.LookUp(t.Context(), "http://"+key); !place.HasScript || !place.Healed {
			t.Errorf("%s: %+v, %v", path, place, err)
		}
		if result, err := x.Run(t.Context(), extension.Request{Site: key, Identity: identity}, nil); result.ReasonCode != report.Cooldown {
			t.Errorf("%s has lost its commit: %+v, %v", path, result, err)
		}
		list := ok(fmt.Sprintf(`{"domains": [{"domain": %q, "version": %q}]}`, key, entry.Version))
		if synced := syncWith(t, x, list, ok("")); synced.Sites != 1 || synced.Downloaded+len(synced.Problems) > 0 {
			t.Errorf("%s is no longer known to be current: %+v", path, synced)
		}
	}
}
