package compat_test

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/surefoot/surefoot/internal/front/server/access"
)

func TestTheServersOwnFiles(t *testing.T) {
	own := copyOf(t, first+"/data/server")
	var stored struct {
		Secret string
		Used   int64
	}
	check(t, json.Unmarshal(read(t, own, "step-up.json"), &stored))

	then, caller := time.Unix(stored.Used*30, 0), access.Caller{Client: "127.0.0.1"}
	stepUp := access.NewStepUp(own, func() time.Time { return then })
	if known, stranger := stepUp.Admit(caller), stepUp.Admit(access.Caller{Client: "127.0.0.2"}); known != nil || stranger == nil {
		t.Errorf("the known address got %v, and a new one %v", known, stranger)
	}
	used, _ := totp.GenerateCode(stored.Secret, then)
	if _, err := stepUp.Verify(caller, used); !errors.Is(err, access.ErrUsedCode) {
		t.Errorf("the code that was used got %v", err)
	}
	next, _ := totp.GenerateCode(stored.Secret, then.Add(30*time.Second))
	if _, err := stepUp.Verify(caller, next); err != nil {
		t.Errorf("the authenticator's next code got %v", err)
	}
	if _, _, made, err := access.AdminToken(own); made || err != nil {
		t.Errorf("the admin's token was not found: %v", err)
	}
}
