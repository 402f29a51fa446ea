package flows_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/jobs/flows"
)

func TestASignInByHand(t *testing.T) {
	var r rig
	r = newRig(t, pages{
		"/": func(_ http.ResponseWriter, req *http.Request) string {
			if _, err := req.Cookie("session"); err != nil {
				return `<a href="` + strings.Replace(r.site.URL, "127.0.0.1", "localhost", 1) + `/provider">Sign in</a>`
			}
			return `<p>Hello</p><form method="post" action="/post"><button>Post</button></form>`
		},
		"/provider": func(w http.ResponseWriter, _ *http.Request) string {
			http.SetCookie(w, &http.Cookie{Name: "provider", Value: "everything"})
			return `<a href="` + r.site.URL + `/back">Allow</a>`
		},
		"/back": func(w http.ResponseWriter, _ *http.Request) string {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "own-token", HttpOnly: true})
			return `<p>Hello</p>`
		},
		"POST /post": "<p>Posted</p>",
	})
	job := r.flow(`"name": "post", "signIn": "door", "steps": [{"action": "click", "target": "Post"}, {"action": "expect", "target": "Posted"}]`, nil)
	hand := client.HandSignIn{Name: "door", Site: job.Site, Wait: func(_ context.Context, in *tab.Tab, notYet string) error {
		switch p := (browsertest.Person{T: t, Tab: in}); notYet {
		case "":
			p.Find("Sign in")
		case "the page still asks to sign in":
			p.Click("Sign in")
			p.Find("Allow")
		default:
			p.Click("Allow")
			p.Read("Hello")
		}
		return nil
	}}
	if err := r.SignInByHand(t.Context(), hand); err != nil {
		t.Fatal(err)
	}
	r.run(job, report.Success, "/post")
	r.WantNotStored(t, "own-token")
	signIns := r.Flows().SignIns
	if saved, _ := signIns.Load(t.Context(), "door", flows.ByHand); len(saved.Cookies) != 1 {
		t.Errorf("saved %+v", saved)
	}
	if all, err := signIns.List(t.Context()); len(all) != 1 || all[0].Name != "door" || all[0].Accounts != 1 || all[0].ByFlow {
		t.Errorf("listed %+v, %v", all, err)
	}
	if _, err := flows.Put(t.Context(), r.Files, job.Playbook); err != nil {
		t.Fatal(err)
	}
	if hand.Name = "post"; !strings.Contains(r.SignInByHand(t.Context(), hand).Error(), "a flow is named post") {
		t.Error("a flow's name was not refused")
	}
}
