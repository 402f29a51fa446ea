package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/model"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A modelFlag names the model that is asked when the rules find no answer.
type modelFlag string

func (f *modelFlag) add(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(f), "model", "", "a `model` to ask where the rules run out: anthropic[:ID], openai:ID, a server's URL, or none (SUREFOOT_MODEL)")
}

// open returns nil if no model is configured.
func (f modelFlag) open() (prompt.Model, error) {
	spec := strings.TrimSpace(cmp.Or(string(f), os.Getenv("SUREFOOT_MODEL")))
	if spec == "" || spec == "none" {
		return nil, nil
	}
	m, err := model.Open(spec, os.Getenv)
	if err != nil {
		return nil, err
	}
	return m, nil
}

// check has the model make one easy pick.
func (f modelFlag) check(ctx context.Context) (string, error) {
	m, err := f.open()
	if m == nil {
		return "none, and none is needed", err
	}
	adviser := prompt.New(m)
	among := []*snapshot.Element{{Role: "link", Name: "Prices"}, {Role: "link", Name: "Forgot your password?"}}
	picked, err := adviser.Pick(ctx, "ask for a password reset", among)
	if err == nil && picked != among[1] {
		err = errors.New(m.Name() + " answers, but got an easy question wrong; use a larger model")
	}
	return fmt.Sprintf("%s (one call, %d tokens)", m.Name(), adviser.Spent().Tokens), err
}
