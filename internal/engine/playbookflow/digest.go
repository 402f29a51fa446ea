package playbookflow

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// keyed begins a digest that was made with the store's key.
const keyed = "k"

// findScript returns the digest that ties a script to the run's playbook, and sets the run's script if there is one.
//
// A playbook that types text of its own may hold a password, and a plain digest would confirm a guess at it. So its
// digest is keyed, and the plain ones of such scripts in the site's file are replaced first.
func findScript(ctx context.Context, r *engine.Run) (digest string, err error) {
	sign := func(plain string) string {
		signed, failure := r.Engine.Store.Sign(ctx, plain)
		err = cmp.Or(err, failure)
		return keyed + signed
	}
	if r.File != nil && slices.ContainsFunc(r.File.Scripts, needsKey) {
		signed := map[string]string{}
		for _, s := range r.File.Scripts {
			if needsKey(s) {
				s.Playbook = sign(s.Playbook)
				signed[s.ID] = s.Playbook
			}
		}
		if err == nil {
			err = r.Engine.Store.Update(ctx, r.File.Domain, func(file *script.File) error {
				for _, s := range file.Scripts {
					s.Playbook = cmp.Or(signed[s.ID], s.Playbook)
				}
				return nil
			})
		}
	}
	digest = r.Playbook.Digest()
	if r.Script = r.File.ForPlaybook(digest); r.Script == nil && slices.ContainsFunc(r.Playbook.Steps, func(step playbook.Step) bool {
		return step.Action == playbook.Type && isOwnText(step.Target)
	}) {
		digest = sign(digest)
		r.Script = r.File.ForPlaybook(digest)
	}
	// Two flows may have the same steps, and each is edited on its own.
	if name := flowName(r.Playbook); r.File.ForFlow(name) != nil || r.Script != nil && r.Script.Flow != "" && name != "" {
		r.Script = r.File.ForFlow(name)
	}
	return digest, err
}

func flowName(book *playbook.Playbook) string { return strings.ToLower(strings.TrimSpace(book.Name)) }

func needsKey(s *script.Script) bool {
	return s.Playbook != "" && !strings.HasPrefix(s.Playbook, keyed) && slices.ContainsFunc(s.ActionCache.Steps, func(step script.Step) bool {
		return step.Method == script.Fill && (isOwnText(step.Argument()) || guide.IsPlaybookText(step.Argument()))
	})
}

func isOwnText(text string) bool { return script.Placeholder.ReplaceAllString(text, "") != "" }
