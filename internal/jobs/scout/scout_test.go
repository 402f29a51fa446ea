package scout_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/scout"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

func TestAnInterruptedBatchGoesOnAndAFinishedOneTriesItsFailuresAgain(t *testing.T) {
	files, _ := store.Open(t.TempDir())
	sites, _ := scout.ReadList([]byte("good.test\nrobots.test\nslow.test\nlast.test"))
	var mu sync.Mutex
	var asked []string
	ctx, interrupt := context.WithCancel(t.Context())
	batch := scout.Batch{Store: files, Folder: files, Parallel: 1, OnEntry: func(scout.Entry) {}}
	batch.Scout = func(own context.Context, s site.Site) (reset.Scouted, error) {
		mu.Lock()
		defer mu.Unlock()
		if own.Err() != nil {
			return reset.Scouted{}, own.Err()
		}
		switch asked = append(asked, s.Key); s.Key {
		case "robots.test":
			return reset.Scouted{Result: report.Result{Outcome: report.Captcha, ModelCalls: 1}}, nil
		case "slow.test":
			interrupt()
			return reset.Scouted{Result: report.Result{Outcome: report.Unreachable, ReasonCode: report.Timeout}}, nil
		}
		book, err := playbook.Parse(fmt.Appendf(nil, `{"version": 1, "entryUrl": %q, "steps": [{"action": "click", "target": "Go"}]}`, s.Entry))
		return reset.Scouted{Playbook: book}, err
	}
	var path string
	for _, c := range []struct {
		ctx           context.Context
		asked, totals string
	}{
		{ctx, "[good.test robots.test slow.test]", "1 0 1 2 map[challenge:1] 1"},
		{t.Context(), "[slow.test last.test]", "2 0 2 0 map[challenge:1 timeout:1] 1"},
		{t.Context(), "[robots.test slow.test]", "0 2 2 0 map[challenge:1 timeout:1] 1"},
	} {
		asked = nil
		found, at, err := batch.Run(c.ctx, sites)
		n := found.Totals
		if got := fmt.Sprint(n.Written, n.Kept, n.Failed, n.Pending, n.Causes, n.ModelCalls); err != nil || fmt.Sprint(asked) != c.asked || got != c.totals {
			t.Fatalf("asked %v, totals %s, %v", asked, got, err)
		}
		path = at
	}
	if data, _ := os.ReadFile(path); !strings.Contains(string(data), `"written": 2`) {
		t.Errorf("%s", data)
	}

	_ = os.WriteFile(path, []byte("{oops"), 0o600)
	_, _, err := batch.Run(t.Context(), sites)
	if data, _ := os.ReadFile(path); err == nil || string(data) != "{oops" {
		t.Errorf("a damaged report became %s, %v", data, err)
	}
}

func TestReadList(t *testing.T) {
	for _, text := range []string{
		"a.test\nhttps://www.b.test/in\n",
		"\ufeffMy sites\r\nRank;Site;Note\r\n1;a.test;x\r\n;;\r\n2.5;\"b.test\";\r\n",
		"# mine\r a.test # the first\r\rB.TEST.\x1a",
		"me@mail.test\ta.test\nShop\tb.test",
	} {
		sites, err := scout.ReadList([]byte(text))
		if !slices.EqualFunc(sites, []string{"a.test", "b.test"}, func(s site.Site, key string) bool { return s.Key == key }) {
			t.Errorf("%q gives %v, %v", text, sites, err)
		}
	}
	if _, err := scout.ReadList([]byte("a.test\nb test")); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}
