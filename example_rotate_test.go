package surefoot_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/surefoot/surefoot"
	"github.com/surefoot/surefoot/internal/front/demo"
)

// oneEntry stands in for a password manager. A real one writes to disk before AddPending returns.
type oneEntry struct {
	surefoot.Entry
	history []string
}

func (v *oneEntry) Load(context.Context, string) (surefoot.Entry, error) { return v.Entry, nil }

func (v *oneEntry) AddPending(_ context.Context, _, password string) error {
	v.Pending = append(v.Pending, password)
	return nil
}

func (v *oneEntry) DropPending(_ context.Context, _, password string) error {
	v.Pending = slices.DeleteFunc(v.Pending, func(pending string) bool { return pending == password })
	return nil
}

func (v *oneEntry) Promote(_ context.Context, _, password string) error {
	v.history = append(append(v.history, v.Password), v.Pending...)
	v.Password, v.Pending = password, nil
	return nil
}

// inbox stands in for a mail account that nothing else writes to.
type inbox chan []byte

func (in inbox) Watch(context.Context) (func(context.Context) ([]byte, error), error) {
	return func(ctx context.Context) ([]byte, error) {
		select {
		case message := <-in:
			return message, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}, nil
}

func ExampleClient_Rotate() {
	// The demo's site stands in for a real one.
	mails := make(inbox, 1)
	site, err := demo.Start()
	if err != nil {
		log.Print(err)
		return
	}
	defer site.Close()
	site.DeliverTo(func(message []byte) { mails <- message })
	data, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(data)

	client, err := surefoot.Open(surefoot.Config{Data: data, AllowPrivate: true})
	if err != nil {
		log.Print(err)
		return
	}
	defer client.Close()

	vault := &oneEntry{}
	result, err := client.Rotate(context.Background(), surefoot.Rotation{
		Request: surefoot.Request{Site: site.URL, Identity: demo.Identity}, Vault: vault, Mailbox: mails,
	})
	fmt.Println(result.Outcome, result.Via, result.Password, err)
	fmt.Println(len(vault.Password), site.Takes(vault.Password))
	// Output:
	// success mail changed <nil>
	// 20 true
}
