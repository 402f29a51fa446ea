package engine_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

// flow returns the job for steps that are written as "action|target|instruction".
func (s *stage) flow(success string, steps ...string) engine.Job {
	var all []string
	for _, step := range steps {
		parts := strings.Split(step+"|Go on", "|")
		action, commit := strings.CutSuffix(parts[0], "!")
		all = append(all, fmt.Sprintf(`{"action": %q, "target": %q, "instruction": %q, "commit": %t}`, action, parts[1], parts[2], commit))
	}
	book, err := playbook.Parse(fmt.Appendf(nil, `{"version": 1, "entryUrl": "%s/r", "successPatterns": [%q], "steps": [%s]}`, s.url, success, strings.Join(all, ",")))
	if err != nil {
		s.t.Fatal(err)
	}
	return engine.Job{Flow: playbookflow.Flow{}, Playbook: book}
}

func orders(names ...string) pages {
	site := pages{}
	list := ""
	for _, name := range names {
		path := "/" + strings.ReplaceAll(name, " ", "-")
		list += `<li>` + name + `<form method="post" action="` + path + `"><button>Ship</button></form>`
		site["POST "+path] = "<p>Shipped.</p>"
	}
	site["/r"] = "<ul>" + list + "</ul>"
	return site
}

func TestAFlowFollowsItsRow(t *testing.T) {
	for instruction, rows := range map[string][3]string{
		"Click Ship for order 12":                {"order 11", "order 12", "order 120"},
		"Click Ship next to the blue mug":        {"red mug", "blue mug", "blue cap"},
		"Click Ship for bo@example.test":         {"al@example.test", "bo@example.test", "cy@example.test"},
		"Ship the parcel of Maria, with Express": {"Mario Express", "Maria Express", "Maria Freight"},
	} {
		t.Run(instruction, func(t *testing.T) {
			s := newStage(t, orders(rows[0], rows[2]))
			job, post := s.flow("shipped", "click|Ship|"+instruction), "/"+strings.ReplaceAll(rows[1], " ", "-")
			s.run(job, report.Failed)
			s.show(orders(rows[:]...))
			if result := s.run(job, report.Success, post); result.Phase != report.Playbook {
				t.Errorf("%+v", result)
			}
			s.show(orders(rows[1], rows[2], rows[0]))
			if result := s.run(job, report.Success, post); result.Phase != report.Replay {
				t.Errorf("%+v", result)
			}
			s.show(orders(rows[0]))
			s.run(job, report.Failed)
		})
	}
}

func TestAFlowStopsWhereItsInstructionNoLongerHolds(t *testing.T) {
	order := func(number string) pages {
		return pages{"/r": `<h1>Order ` + number + `</h1><h2>Actions</h2><form method="post" action="/do"><button>Ship</button></form>`, "POST /do": "Shipped."}
	}
	twice := func(names ...string) pages {
		list := ""
		for i, name := range names {
			list += fmt.Sprintf(`<li>%s<form method="post" action="/%d"><button>Ship</button></form>`, name, i)
		}
		return pages{"/r": "<ul>" + list + "</ul>", "POST /0": "Shipped."}
	}
	for name, c := range map[string]struct {
		before, after pages
		post          string
	}{
		"the page is about another": {order("7"), order("8"), "/do"},
		"the row is there twice":    {twice("Order 7", "Order 8"), twice("Order 7", "Order 7", "Order 8"), "/0"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, c.before)
			job := s.flow("shipped", "click|Ship|Click Ship for order 7")
			s.run(job, report.Success, c.post)
			s.show(c.after)
			s.run(job, report.Failed)
		})
	}
}

func TestAFlowOfSeveralPages(t *testing.T) {
	s := newStage(t, pages{
		"/r": `<form action="/search"><input name="q" type="search"></form><form method="post" action="/session"><label>User <input name="username"></label>
			<label>Password <input type="password" name="pass"></label><button>Log in</button></form>`,
		"POST /session": slow(`<p>Last backup: failed</p><form method="post" action="/profile"><label>Street <input name="street"></label><label>City <input name="city" value="Old"></label>
			<button>Save</button></form>`),
		"POST /profile": `<p id="note">Profile saved.</p><button onclick="note.remove()">Dismiss</button>`,
	})
	job := s.flow("profile saved", "type|__IDENTITY__", "type|hunter22|Type hunter22 as the password", "click|log in", "wait|60000",
		"type|__CITY__|Type the city", "click!|Save", "click|Dismiss")
	job.Identity, job.Values = "obrien", map[string]string{"CITY": "Lima"}
	posts := []string{"/session username=obrien&pass=hunter22", "/profile street=&city=Lima"}
	s.run(job, report.Success, posts...)
	s.replays(job, posts...)
	s.keepsNo("hunter22", "brien", "Lima")

	s.show(pages{"/r": s.pages["/r"], "POST /session": "<p>Something went wrong.</p>"})
	s.run(job, report.Failed, posts[0])

	job.Values = nil
	s.run(job, report.NeedsInput)
}

func TestASuccessPatternCountsOnlyInNewTextWithNoFailure(t *testing.T) {
	for answer, outcome := range map[string]report.Outcome{
		"<p>Saved.</p>":                             report.Success,
		"<p>Drafts are saved daily.</p>":            report.Unconfirmed,
		"<p>You have unsaved changes.</p>":          report.Unconfirmed,
		"<p>It will be saved.</p>":                  report.Unconfirmed,
		"<p>0 drafts saved.</p>":                    report.Unconfirmed,
		"<p>Saved already?</p>":                     report.Unconfirmed,
		"<a href=/s>Saved drafts</a>":               report.Unconfirmed,
		"<p>Not saved.</p>":                         report.Unconfirmed,
		"<p>Saved.</p><p>Something went wrong.</p>": report.Failed,
	} {
		t.Run(answer, func(t *testing.T) {
			s := newStage(t, pages{"/r": `<p>Drafts are saved daily.</p><form method="post" action="/do"><button>Save</button></form>`, "POST /do": answer})
			s.run(s.flow("saved", "click|Save"), outcome, "/do")
		})
	}
}

func TestAFlowsScriptIsTiedToItsContent(t *testing.T) {
	s := newStage(t, orders("order 1", "order 2"))
	s.run(s.flow("shipped", "click|Ship|Click Ship for order 1"), report.Success, "/order-1")
	if result := s.run(s.flow("shipped", "click|Ship|Click Ship for order 2"), report.Success, "/order-2"); result.Phase != report.Playbook {
		t.Errorf("%+v", result)
	}
	if s.file().Golden() != nil {
		t.Error("a flow's script serves as the site's reset")
	}
}

func TestOpeningAURLCanBeTheCommit(t *testing.T) {
	s := newStage(t, pages{"/r": "<h1>Alder</h1>", "/ask": `<form method="post" action="/mail"><input name="email" id="e"></form>
		<script>e.value = new URLSearchParams(location.search).get('u'); document.forms[0].submit()</script>`, "POST /mail": sent})
	job := s.flow("has been sent", "goto|"+s.url+"/ask?u=__IDENTITY__")
	job.Identity, job.DryRun = identity, true
	s.run(job, report.Ready)
	job.DryRun = false
	s.run(job, report.Success, mail)
	s.keepsNo("brien")
}

func TestATokenInTheGivenURLIsUsedAndNotStored(t *testing.T) {
	const first, second = "4f9a1c7e2b8d3a6f5e0c", "b7d2e9f04a1c8e3b6d5a"
	onlyWith := func(token string) pages {
		page := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.RequestURI, token) {
				fmt.Fprint(w, resetPage)
			}
		})
		return pages{"/r": page, "/" + token + "/r": page, "POST /mail": sent}
	}
	for _, path := range []string{"/r?token=%s&utm_id=%[1]s", "/%s/r"} {
		for _, mode := range []engine.Flow{reset.Request, playbookflow.Flow{}} {
			t.Run(fmt.Sprint(path, mode), func(t *testing.T) {
				s := newStage(t, onlyWith(first))
				job := func(token string) engine.Job {
					job := from(fmt.Sprintf(path, token))
					if mode == (playbookflow.Flow{}) {
						job = s.flow("has been sent", "goto|"+s.url+job.Site.Entry, "type|__IDENTITY__", "click|Request link")
						job.Identity = identity
					}
					return job
				}
				s.run(job(first), report.Success, mail)
				s.show(onlyWith(second))
				// A token in a reset's path may be a tenant's id, and the first one's form is gone, so the two cannot be compared.
				if mode == reset.Request && !strings.Contains(path, "?") {
					s.run(job(second), report.Success, mail)
				}
				s.replays(job(second), mail)
				s.keepsNo(first, second)
			})
		}
	}
}

func TestAnOldScriptDoesNotTypeIntoAFieldThatIsNotNamed(t *testing.T) {
	s := newStage(t, pages{"/r": `<form method="post" action="/save"><label>Title <input name="t"></label><button>Save</button></form>`, "POST /save": "Saved."})
	job := s.flow("saved", "type|urgent|Type the title", "click|Save")
	s.run(job, report.Success, "/save t=urgent")
	age := func(instruction string) {
		_ = s.store.Update(t.Context(), site.KeyOf(s.url), func(file *script.File) error {
			steps := file.Scripts[0].ActionCache.Steps
			steps[1].Instruction, steps[1].Source, steps[len(steps)-1].Answer = instruction, "", nil
			return nil
		})
	}
	age("Type the title")
	s.replays(job, "/save t=urgent")
	age("Type the priority")
	s.run(job, report.Failed)
}
