package engine_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
)

func TestScout(t *testing.T) {
	gated := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := resetPage
		if r.Referer() == "" {
			page = "<h1>Start from our home page</h1>"
		}
		fmt.Fprint(w, page)
	})
	for name, c := range map[string]struct {
		site  pages
		model []string
		// want is the targets of the playbook's steps, or the outcome if there is none.
		want string
	}{
		"the form's own page":     {site: with(resetPage), want: "/r __IDENTITY__ Request link 3000"},
		"a page that needs a way": {site: with("", pages{"/r": gated}), want: "/enter Lost your password? __IDENTITY__ Request link 3000"},
		"a banner in the way": {
			site: with(resetPage + `<div role="dialog" style="position:fixed;inset:0;background:#fff"><p>We use cookies.</p><button onclick="this.parentNode.remove()">Reject all</button></div>`),
			want: "/r Reject all __IDENTITY__ Request link 3000",
		},
		"another domain": {
			site: with(resetPage, pages{"/enter": `<a href="OTHER/r">Lost your password?</a>`}),
			want: "/enter Lost your password? __IDENTITY__ Request link 3000",
		},
		"a link that only a model reads": {
			site:  with(resetPage, pages{"/enter": `<h1>Log in</h1><a href="/q">Mellon</a>`, "/q": resetPage}),
			model: []string{"click Mellon"}, want: "/q __IDENTITY__ Request link 3000",
		},
		"two pages that need a model": {site: pages{"/": `<a href="/q">Lasto</a>`, "/q": riddle}, model: []string{"click Lasto", "type_identity Esse", "click Edro"}, want: "no_form"},
		"no words for Enter":          {site: with(title + `<form method="post" action="/mail"><label>Email <input name="email"></label></form>`), want: "failed"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, c.site)
			if c.model != nil {
				s.advise(plans(c.model...))
			}
			found, err := reset.Scout(t.Context(), s.engine, s.job(from("/")))
			if err != nil || len(s.posts) > 0 || found.Result.ModelCalls != min(len(c.model), 1) {
				t.Fatalf("posted %q: %+v, %v", s.posts, found.Result, err)
			}
			book, got := found.Playbook, []string{string(found.Result.Outcome)}
			if book != nil {
				got = nil
				for _, step := range book.Steps {
					got = append(got, strings.TrimPrefix(step.Target, s.url))
				}
			}
			if strings.Join(got, " ") != c.want {
				t.Fatalf("got %q: %+v", got, found.Result)
			}
			if book == nil {
				return
			}
			if err := s.store.UpdatePlaybook(t.Context(), book.DomainKey, func(*playbook.Playbook) (*playbook.Playbook, error) { return book, nil }); err != nil {
				t.Fatal(err)
			}
			want := mail
			if name == "another domain" {
				want = "localhost" + mail
			}
			if result := s.run(from("/"), report.Success, want); result.Phase != report.Playbook || result.ModelCalls > 0 || book.LearnedFromAI != (c.model != nil) {
				t.Errorf("%+v", result)
			}
		})
	}
}
