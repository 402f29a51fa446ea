// Importer is a stranger's program on the Go API. It answers the lab as the command would:
//
//	importer reset SITE --identity ID --json
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/surefoot/surefoot"
)

func main() {
	if err := reset(os.Args[2], os.Args[4]); err != nil {
		log.Fatal(err)
	}
}

func reset(site, identity string) error {
	client, err := surefoot.Open(surefoot.Config{Data: os.Getenv("SUREFOOT_DATA"), AllowPrivate: true, Cooldown: -1})
	if err != nil {
		return err
	}
	defer client.Close()
	result, err := client.Reset(context.Background(), surefoot.Request{Site: site, Identity: identity})
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(map[string]any{
		"outcome": result.Outcome, "phase": result.Phase, "durationMs": result.Duration.Milliseconds(),
		"cache": map[string]any{"hits": result.Hits, "misses": result.Misses},
	})
}
