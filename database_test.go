package surefoot_test

import (
	"testing"

	"github.com/surefoot/surefoot"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/front/demo"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
)

func TestOneMachinesHealServesAnother(t *testing.T) {
	site, err := demo.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer site.Close()
	config := surefoot.Config{Database: pgtest.URL(t), Browser: browsertest.Options.Location, AllowPrivate: true, Cooldown: -1}
	for i, design := range []demo.Design{demo.Original, demo.Redesigned, demo.Redesigned} {
		site.Show(design)
		config.Data = t.TempDir()
		c, err := surefoot.Open(config)
		if err != nil {
			t.Fatal(err)
		}
		result, err := c.Reset(t.Context(), surefoot.Request{Site: site.URL + "/forgot", Identity: demo.Identity})
		c.Close()
		if err != nil || site.Mails.Load() != int64(i+1) || (result.Healed > 0) != (i == 1) || i == 2 && result.Hits != 2 {
			t.Fatalf("machine %d: %+v, %v", i+1, result, err)
		}
	}
}
