package audit_test

import (
	"fmt"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/audit"
)

func TestPlaybooksAreComparedWithoutTheTextThatTheyType(t *testing.T) {
	book := func(password, button string) []byte {
		return fmt.Appendf(nil, `{"version": 1, "name": "in", "entryUrl": "https://a.example/?utm_source=x", "steps": [
			{"action": "type", "target": %q, "instruction": "Type %[1]s"}, {"action": "click", "target": %q}]}`, password, button)
	}
	for _, c := range []struct {
		old, now []byte
		want     string
	}{
		{nil, book("hunter2", "Go"), `[{flow in  open https://a.example/; type a text; click "Go"}]`},
		{book("hunter2", "Go"), book("hunter2", "Go"), `[]`},
		{book("hunter2", "Go"), book("hunter3", "Enter"), `[{flow in, step 1 type a text type a text (another one)} {flow in, step 2 click "Go" click "Enter"}]`},
		{[]byte(`{"hunter2`), nil, `[{flow in a damaged one }]`},
	} {
		if _, got := audit.Playbooks("flow in", c.old, c.now); fmt.Sprint(got) != c.want {
			t.Errorf("got %v, want %s", got, c.want)
		}
	}
}
