package rotation

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/flow/report"
)

func TestAStopEndsOnlyItsAccount(t *testing.T) {
	f := newFixture(t, nil, "a.example ada old", "a.example bob old", "b.example ada old", "c.example ada old", "d.example ada old")
	var mu sync.Mutex
	tries := map[string]int{}
	f.stop = func(a *rotate.Account) *report.Result {
		mu.Lock()
		defer mu.Unlock()
		key := a.Site.Key + " " + a.Name
		switch tries[key]++; {
		case key == "a.example ada":
			return stopped(report.RateLimited, report.TooManyRequests)
		case key == "b.example ada":
			return stopped(report.Captcha, "")
		case key == "c.example ada", key == "d.example ada" && tries[key] == 1:
			return stopped(report.Failed, report.BrowserLost)
		}
		return nil
	}
	f.run(f.batch(), Choice{})
	same(t, "changes", f.changes(), "0", "1", "0", "0", "1")
	if tries["a.example ada"] != 1 || tries["b.example ada"] != 1 || tries["c.example ada"] != mostTries {
		t.Errorf("only a lost browser is tried again: %v", tries)
	}
}

func TestThoseThatNeedAPersonComeLast(t *testing.T) {
	needs := map[string]*report.Result{
		"captcha.example": stopped(report.Captcha, ""),
		"factor.example":  stopped(report.NeedsInput, report.SecondFactor),
		"mail.example":    stopped(report.NeedsInput, report.NoMail),
		"stale.example":   stopped(report.Failed, report.SignInRefused),
	}
	for _, c := range []struct {
		terminal, window, dryRun bool
		want                     []string
	}{
		{},
		{window: true, want: []string{"captcha.example"}},
		{terminal: true, want: []string{"factor.example", "mail.example", "stale.example"}},
		{terminal: true, window: true, dryRun: true},
	} {
		f := newFixture(t, nil, "captcha.example ada a", "factor.example ada b", "mail.example ada c", "stale.example ada d", "easy.example ada e")
		f.stop = func(a *rotate.Account) *report.Result {
			if a.Unattended {
				return needs[a.Site.Key]
			}
			return nil
		}
		b := f.batch()
		b.Terminal, b.Window, b.Rotator.Job.DryRun = c.terminal, c.window, c.dryRun
		var attended []string
		shown, left := 0, 0
		b.Show = func(ended *Item, n int) {
			if left = n; ended != nil {
				shown++
			}
		}
		b.Attend = func(item *Item, _ *rotate.Account) {
			if want := 5 - len(c.want) + len(attended); shown != want || left != 5-shown {
				t.Errorf("%+v: %s came after %d others, with %d left", c, item.Site.Key, shown, left)
			}
			attended = append(attended, item.Site.Key)
		}
		for _, item := range f.run(b, Choice{}) {
			if slices.Contains(c.want, item.Site.Key) && item.Result.Outcome != report.Success {
				t.Errorf("%+v: the person could not finish %s", c, item.Site.Key)
			}
		}
		slices.Sort(attended)
		same(t, "attended", attended, c.want...)
	}
}

func TestSitesGoAtOnceAndAnInterruptStartsNoMore(t *testing.T) {
	f := newFixture(t, nil, "a.example ada a", "m.a.example bob b", "b.example ada c", "c.example ada d")
	synctest.Test(t, func(t *testing.T) {
		ctx, interrupt := context.WithCancel(t.Context())
		b := f.batch()
		b.Parallel = 2
		b.standIn = func(ctx context.Context, a *rotate.Account) (report.Result, error) {
			<-ctx.Done()
			return f.rotate(context.WithoutCancel(ctx), a)
		}
		items, err := b.Plan(ctx)
		check(t, err)
		go func() {
			synctest.Wait()
			interrupt()
		}()
		b.Do(ctx, items)
		notTried := string(report.NotTried) + " unchanged"
		same(t, "outcomes", outcomes(items), "success changed", notTried, "success changed", notTried)
	})
}
