package bitwardentest

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
)

// An Item is an item in the clear, as in Bitwarden's JSON export. It may also have what only the
// server says: "edit" and "viewPassword". With "key": true, it is encrypted with a key of its own.
type Item = map[string]any

// Organization is the "organizationId" of the one organisation.
const Organization = "00000000-0000-4000-8000-00000000000a"

// Login returns an item for a website.
func Login(url, userName, password string) Item {
	return Item{"type": 1, "name": url, "login": Item{"uris": []Item{{"uri": url}}, "username": userName, "password": password}}
}

// Put adds an item, or replaces the one with its id, as another client would. It returns the id.
func (s *Server) Put(item Item) string {
	plain := Item{"id": uuid.NewString(), "edit": true, "viewPassword": true, "favorite": false, "organizationUseTotp": false, "reprompt": 0, "creationDate": "2020-01-01T00:00:00.000Z"}
	must(0, json.Unmarshal(must(json.Marshal(item)), &plain))
	k := s.ownerKey(plain)
	if plain["key"] != nil {
		own := key(random(64))
		plain["key"], k = k.encrypt(own), own
	}
	login, _ := plain["login"].(Item)
	uris, _ := login["uris"].([]any)
	// A client drops a URI without its checksum from an item that has its own key.
	for _, uri := range uris {
		text, _ := uri.(Item)["uri"].(string)
		sum := sha256.Sum256([]byte(text))
		uri.(Item)["uriChecksum"] = toBase64(sum[:])
	}
	attachments, _ := plain["attachments"].([]any)
	for _, attachment := range attachments {
		attachment.(Item)["key"] = k.encrypt(random(64))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.store(mapTexts("", plain, func(text string) string { return k.encrypt([]byte(text)) }).(Item))
	return plain["id"].(string)
}

// Items returns the items as the server has them now, decrypted without bw.
func (s *Server) Items() (items []Item) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, stored := range s.items {
		k := s.ownerKey(stored)
		if own, ok := stored["key"].(string); ok {
			k = key(k.decrypt(own))
		}
		items = append(items, mapTexts("", stored, k.decrypt).(Item))
	}
	return items
}

// Item returns one of Items, or nil.
func (s *Server) Item(id string) Item {
	items := s.Items()
	if i := indexOf(items, id); i >= 0 {
		return items[i]
	}
	return nil
}

// Password returns an item's password.
func (s *Server) Password(id string) string {
	login, _ := s.Item(id)["login"].(Item)
	password, _ := login["password"].(string)
	return password
}

func indexOf(items []Item, id any) int {
	return slices.IndexFunc(items, func(item Item) bool { return item["id"] == id })
}

func (s *Server) ownerKey(item Item) key {
	if item["organizationId"] != nil {
		return s.organizationKey
	}
	return s.userKey
}

// store gives the item a new revision date. Dates are a minute apart, so that no test depends on the clock.
func (s *Server) store(item Item) {
	s.revision = s.revision.Add(time.Minute)
	item["revisionDate"] = s.revision.Format("2006-01-02T15:04:05.000Z")
	if i := indexOf(s.items, item["id"]); i >= 0 {
		s.items[i] = item
	} else {
		s.items = append(s.items, item)
	}
}

// edited is the item after a client's request. As on Bitwarden's server, what the request leaves out is lost.
func edited(stored, request Item) Item {
	item := maps.Clone(stored)
	for _, name := range []string{"type", "name", "notes", "login", "fields", "passwordHistory", "favorite", "reprompt", "folderId", "key", "archivedDate"} {
		item[name] = request[name]
	}
	renamed, _ := request["attachments2"].(Item)
	attachments, _ := item["attachments"].([]any)
	for _, attachment := range attachments {
		update, _ := renamed[attachment.(Item)["id"].(string)].(Item)
		attachment.(Item)["fileName"], attachment.(Item)["key"] = cmp.Or(update["fileName"], attachment.(Item)["fileName"]), cmp.Or(update["key"], attachment.(Item)["key"])
	}
	return item
}
