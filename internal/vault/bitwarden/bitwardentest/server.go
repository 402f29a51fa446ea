// Package bitwardentest is a stand-in for a Bitwarden server on loopback, with just enough for the
// real bw to log in, sync and edit an item. It has one user, and checks no credentials.
//
// It imports nothing of surefoot's.
package bitwardentest

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"
)

const (
	email          = "ada@example.test"
	masterPassword = "an invented master password"
	userID         = "00000000-0000-4000-8000-000000000001"
)

// A Server is safe for concurrent use.
type Server struct {
	http                     *httptest.Server
	userKey, organizationKey key
	profile                  Item

	mu          sync.Mutex
	items       []Item
	revision    time.Time
	beforeWrite func(id string) (fail bool)
	features    Item
}

// Start serves an empty vault over HTTPS.
func Start() *Server {
	s := &Server{userKey: random(64), organizationKey: random(64), revision: time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC), features: Item{}}
	private := must(rsa.GenerateKey(rand.Reader, 2048))
	shared := must(rsa.EncryptOAEP(sha1.New(), rand.Reader, &private.PublicKey, s.organizationKey, nil))
	privateKey := s.userKey.encrypt(must(x509.MarshalPKCS8PrivateKey(private)))
	s.profile = Item{
		"id": userID, "email": email, "emailVerified": true, "premium": true, "securityStamp": "stamp",
		"key": masterKey().encrypt(s.userKey), "privateKey": privateKey,
		"accountKeys":   Item{"publicKeyEncryptionKeyPair": Item{"wrappedPrivateKey": privateKey, "publicKey": toBase64(must(x509.MarshalPKIXPublicKey(&private.PublicKey)))}},
		"organizations": []Item{{"id": Organization, "name": "Team", "key": "4." + toBase64(shared), "status": 2, "type": 2, "enabled": true, "usePolicies": false, "permissions": Item{}}},
	}
	mux := http.NewServeMux()
	for pattern, answer := range map[string]func(*http.Request) (int, any){
		"POST /identity/accounts/prelogin":              prelogin,
		"POST /identity/accounts/prelogin/password":     prelogin,
		"POST /identity/connect/token":                  s.token,
		"GET /api/config":                               s.config,
		"GET /api/accounts/revision-date":               func(*http.Request) (int, any) { return http.StatusOK, time.Now().UnixMilli() },
		"GET /api/sync":                                 s.sync,
		"POST /api/accounts/key-management/user-key-id": func(*http.Request) (int, any) { return http.StatusOK, Item{} },
		"PUT /api/ciphers/{id}":                         s.edit,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			status, body := answer(r)
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			_ = json.NewEncoder(w).Encode(body) // bw may have gone
		})
	}
	s.http = httptest.NewTLSServer(mux)
	return s
}

// Close stops the server.
func (s *Server) Close() { s.http.Close() }

// BeforeWrite sets what is called before each edit, or nil. It may call the server's methods. If it returns true, the edit fails.
func (s *Server) BeforeWrite(call func(id string) (fail bool)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.beforeWrite = call
}

// Enable turns on one of the feature flags by which a server chooses how bw works. It must come before Unlock.
func (s *Server) Enable(feature string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.features[feature] = true
}

func prelogin(*http.Request) (int, any) {
	return http.StatusOK, Item{"kdf": 0, "kdfIterations": iterations, "kdfSettings": Item{"kdfType": 0, "iterations": iterations}, "salt": email}
}

func (s *Server) config(*http.Request) (int, any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return http.StatusOK, encoded(Item{"version": "2026.6.0", "featureStates": s.features})
}

// encoded is for an answer that must be read while the lock is held.
func encoded(value any) json.RawMessage { return must(json.Marshal(value)) }

func (s *Server) unlockData() Item {
	return Item{"salt": email, "kdf": Item{"kdfType": 0, "iterations": iterations}, "masterKeyEncryptedUserKey": s.profile["key"]}
}

func (s *Server) token(*http.Request) (int, any) {
	const day = 24 * 60 * 60
	claims := encoded(Item{"sub": userID, "email": email, "email_verified": true, "premium": true, "amr": []string{"Application"}, "client_id": "cli", "exp": time.Now().Unix() + day})
	return http.StatusOK, Item{
		"access_token": "e30." + base64.RawURLEncoding.EncodeToString(claims) + ".e30", "token_type": "Bearer", "expires_in": day, "refresh_token": "refresh",
		"Key": s.profile["key"], "PrivateKey": s.profile["privateKey"], "AccountKeys": s.profile["accountKeys"], "Kdf": 0, "KdfIterations": iterations,
		"UserDecryptionOptions": Item{"HasMasterPassword": true, "MasterPasswordUnlock": s.unlockData()},
	}
}

func (s *Server) sync(*http.Request) (int, any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return http.StatusOK, encoded(Item{"profile": s.profile, "ciphers": s.items, "userDecryption": Item{"masterPasswordUnlock": s.unlockData()}})
}

func (s *Server) edit(r *http.Request) (int, any) {
	s.mu.Lock()
	before := s.beforeWrite
	s.mu.Unlock()
	if before != nil && before(r.PathValue("id")) {
		return http.StatusInternalServerError, Item{"message": "The stand-in fails this edit."}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var request Item
	i := indexOf(s.items, r.PathValue("id"))
	switch {
	case json.NewDecoder(r.Body).Decode(&request) != nil, i < 0, s.items[i]["edit"] != true, request["organizationId"] != s.items[i]["organizationId"]:
		return http.StatusBadRequest, Item{"message": "The request is not valid."}
	case request["lastKnownRevisionDate"] != nil && !sameTime(request["lastKnownRevisionDate"], s.items[i]["revisionDate"]):
		return http.StatusBadRequest, Item{"message": "The cipher is out of date."}
	}
	s.store(edited(s.items[i], request))
	return http.StatusOK, encoded(s.items[i])
}

func sameTime(a, b any) bool {
	parse := func(value any) time.Time {
		text, _ := value.(string)
		at, _ := time.Parse(time.RFC3339, text)
		return at
	}
	return parse(a).Equal(parse(b))
}
