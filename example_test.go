package surefoot_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/surefoot/surefoot"
)

// newSite stands in for a real website.
func newSite() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			fmt.Fprint(w, `<p>We sent you a link to reset your password.</p>`)
			return
		}
		fmt.Fprint(w, `<h1>Forgot your password?</h1>
			<form method="post"><label>Email <input name="email"></label><button>Send</button></form>`)
	}))
}

func Example() {
	site := newSite()
	defer site.Close()
	data, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(data)

	client, err := surefoot.Open(surefoot.Config{Data: data, AllowPrivate: true})
	if err != nil {
		log.Print(err)
		return
	}
	defer client.Close()

	// The first run learns the flow, the second replays it, and the third comes too soon.
	for _, identity := range []string{"ada@example.test", "bob@example.test", "ada@example.test"} {
		result, err := client.Reset(context.Background(), surefoot.Request{Site: site.URL, Identity: identity})
		if err != nil {
			log.Print(err)
			return
		}
		if result.Outcome == surefoot.Success {
			fmt.Println(result.Phase, "-", result.Evidence)
		} else {
			fmt.Println(result.Outcome, "-", result.ReasonCode)
		}
	}
	// Output:
	// build - We sent you a link to reset your password.
	// replay - We sent you a link to reset your password.
	// skipped - cooldown
}

func ExampleClient_Run() {
	site := newSite()
	defer site.Close()
	data, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(data)

	client, err := surefoot.Open(surefoot.Config{Data: data, AllowPrivate: true})
	if err != nil {
		log.Print(err)
		return
	}
	defer client.Close()

	playbook := fmt.Appendf(nil, `{"version": 1, "entryUrl": %q, "successPatterns": ["we sent you"], "steps": [
		{"instruction": "Type the address", "action": "type", "target": "__IDENTITY__"},
		{"instruction": "Click Send", "action": "click", "target": "Send"}]}`, site.URL)
	result, err := client.Run(context.Background(), playbook, surefoot.Request{
		Identity: "ada@example.test",
		DryRun:   true,
		OnEvent: func(event surefoot.Event) {
			if event.Kind == "step" {
				fmt.Println(strings.Replace(event.Text, site.URL, "SITE", 1))
			}
		},
	})
	fmt.Println(result.Outcome, result.Committed, err)
	// Output:
	// open SITE
	// type the identity into textbox "Email"
	// ready false <nil>
}
