package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A HandSignIn is a sign-in that a person is to make in the window.
type HandSignIn struct {
	Name string
	Site site.Site
	// Wait returns once the person says that they are signed in. It is called again, with the reason, if they are not.
	Wait func(ctx context.Context, t *tab.Tab, notYet string) error
}

// SignInByHand opens the site for a person, and saves the sign-in that they make.
func (c *Client) SignInByHand(ctx context.Context, hand HandSignIn) error {
	name, err := playbook.FlowName(hand.Name)
	if err != nil {
		return err
	} else if flows.Exists(ctx, c.config.Store, name) {
		return fmt.Errorf("a flow is named %s, and would be run in the place of this sign-in; choose another name, or delete the flow", name)
	} else if err := c.config.Store.Writable(ctx); err != nil {
		return err
	}
	signIn, err := do(ctx, c, engine.Job{Site: hand.Site}, hand.capture)
	if errors.Is(err, tab.ErrLost) {
		return errors.New("the window was closed before the sign-in was saved; leave it open until then")
	} else if err != nil {
		return err
	}
	return c.Flows().SignIns.Save(ctx, name, flows.ByHand, signIn)
}

func (h HandSignIn) capture(ctx context.Context, e *engine.Engine, job engine.Job) (*tab.SignIn, error) {
	conn, err := e.Connect(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	// Only a tab that records takes a person's input on every page.
	t, err := tab.Open(ctx, conn, tab.Options{Locale: "en-US", Reach: job.Reach, Record: true})
	if err != nil {
		return nil, err
	}
	loading, cancel := context.WithTimeout(ctx, driver.DefaultLimits.Load)
	defer cancel()
	if err := driver.OpenForPerson(loading, t, h.Site.Entry); err != nil {
		return nil, err
	}
	for notYet := ""; ; {
		if err := h.Wait(ctx, t, notYet); err != nil {
			return nil, err
		}
		page, err := t.Look(ctx, snapshot.Selectors{})
		if err != nil {
			return nil, err
		}
		signIn, err := t.SignIn(ctx)
		if errors.Is(err, tab.ErrLost) {
			return nil, err
		}
		switch domain := site.Domain(h.Site.Key); {
		case err != nil || site.Domain(site.KeyOf(page.URL())) != domain:
			notYet = "the window is not on a page of " + domain
		case playbookflow.AsksToSignIn(page):
			notYet = "the page still asks to sign in"
		default:
			// An identity provider's cookies would open all else that the person uses it for.
			signIn.Cookies = slices.DeleteFunc(signIn.Cookies, func(c tab.Cookie) bool { return site.Domain(strings.TrimPrefix(c.Domain, ".")) != domain })
			if len(signIn.Cookies)+len(signIn.Local)+len(signIn.Session) > 0 {
				return signIn, nil
			}
			notYet = "the site has set no cookie and stored nothing"
		}
	}
}
