package flows

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/store/crypto"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// SignIns keeps saved sign-ins, encrypted. Under one name there is one for each account.
type SignIns struct {
	Store storetype.Store
	// Secret, if set, goes into the key, so that the store alone does not open them.
	Secret string
}

// ByHand is the account of a sign-in that a person has made.
const ByHand = "by hand"

const (
	// A name keeps the sign-ins of so many accounts, and forgets the oldest.
	mostAccounts = 50
	// Cookies and tokens fit in far less. Some apps keep all their data beside them.
	largestSignIn = 256 << 10
)

// signInFile is what is stored under a name. An account stands as its keyed digest.
type signInFile struct {
	Version  int                     `json:"version"`
	Accounts map[string]sealedSignIn `json:"accounts"`
}

type sealedSignIn struct {
	SavedAt time.Time `json:"savedAt"`
	Sealed  []byte    `json:"sealed"`
}

func (s SignIns) keys(ctx context.Context) (*crypto.Keys, error) {
	key, err := s.Store.Sign(ctx, "the key of saved sign-ins")
	if err != nil {
		return nil, err
	}
	return crypto.New(key + s.Secret)
}

// read returns an empty file for one that is damaged. A sign-in can always be made again.
func read(data []byte) signInFile {
	var file signInFile
	if json.Unmarshal(data, &file) != nil || file.Version != 1 || file.Accounts == nil {
		return signInFile{1, map[string]sealedSignIn{}}
	}
	return file
}

// Load returns an account's sign-in, or nil if there is none that this key opens.
func (s SignIns) Load(ctx context.Context, name, account string) (*tab.SignIn, error) {
	data, err := s.Store.Named(ctx, storetype.SignIns, name)
	if data == nil {
		return nil, err
	}
	keys, err := s.keys(ctx)
	if err != nil {
		return nil, err
	}
	digest := keys.Hash([]byte(account))
	var signIn *tab.SignIn
	if plain, unreadable := keys.Open(read(data).Accounts[digest].Sealed, name+" "+digest); unreadable == nil {
		err = json.Unmarshal(plain, &signIn)
	}
	return signIn, err
}

// Save stores an account's sign-in.
func (s SignIns) Save(ctx context.Context, name, account string, signIn *tab.SignIn) error {
	keys, err := s.keys(ctx)
	if err != nil {
		return err
	}
	plain, _ := json.Marshal(signIn)
	if len(plain) > largestSignIn {
		return fmt.Errorf("the site's cookies and storage are over the limit of %d kB for a saved sign-in; let the flow sign in by its own steps", largestSignIn>>10)
	}
	digest := keys.Hash([]byte(account))
	return s.Store.UpdateNamed(ctx, storetype.SignIns, name, func(old []byte) ([]byte, error) {
		file := read(old)
		file.Accounts[digest] = sealedSignIn{time.Now().UTC(), keys.Seal(plain, name+" "+digest)}
		if len(file.Accounts) > mostAccounts {
			delete(file.Accounts, slices.MinFunc(slices.Collect(maps.Keys(file.Accounts)), func(a, b string) int {
				return file.Accounts[a].SavedAt.Compare(file.Accounts[b].SavedAt)
			}))
		}
		return json.Marshal(file)
	})
}

// Forget deletes all sign-ins of a name, and reports whether there were any.
func (s SignIns) Forget(ctx context.Context, name string) (found bool, err error) {
	err = s.Store.UpdateNamed(ctx, storetype.SignIns, name, func(old []byte) ([]byte, error) {
		found = old != nil
		return nil, nil
	})
	return found, err
}

// A SavedSignIn is what may be shown of the sign-ins under one name.
type SavedSignIn struct {
	Name     string `json:"name"`
	Accounts int    `json:"accounts"`
	// SavedAt is the latest one's time.
	SavedAt time.Time `json:"savedAt,omitzero"`
	// ByFlow is set if a flow of that name renews it.
	ByFlow bool `json:"byFlow"`
}

// List returns them all, by name.
func (s SignIns) List(ctx context.Context) ([]SavedSignIn, error) {
	names, err := s.Store.Names(ctx, storetype.SignIns)
	if err != nil {
		return nil, err
	}
	all := []SavedSignIn{}
	for _, name := range names {
		data, err := s.Store.Named(ctx, storetype.SignIns, name)
		if err != nil {
			return nil, err
		}
		saved := SavedSignIn{Name: name, ByFlow: Exists(ctx, s.Store, name)}
		for _, account := range read(data).Accounts {
			if saved.Accounts++; account.SavedAt.After(saved.SavedAt) {
				saved.SavedAt = account.SavedAt
			}
		}
		all = append(all, saved)
	}
	return all, nil
}
