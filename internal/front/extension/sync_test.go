package extension_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/front/extension"
	"github.com/surefoot/surefoot/internal/jobs/client"
)

type memory map[string]string

func (m memory) Names(context.Context) ([]string, error) { return slices.Collect(maps.Keys(m)), nil }

func (m memory) Get(_ context.Context, names ...string) (map[string]string, error) {
	found := maps.Clone(m)
	maps.DeleteFunc(found, func(name, _ string) bool { return !slices.Contains(names, name) })
	return found, nil
}

func (m memory) Set(_ context.Context, values map[string]string) error {
	maps.Copy(m, values)
	return nil
}

func (m memory) Remove(_ context.Context, names ...string) error {
	maps.DeleteFunc(m, func(name, _ string) bool { return slices.Contains(names, name) })
	return nil
}

const (
	goodList = `{"domains": [{"domain": "example.com", "version": "00000001"}]}`
	goodFlow = `{"domain": "example.com", "version": "00000001", "formatVersion": 2, "scriptId": "s", "loginType": "password",
		"entryUrl": "https://id.example.com/forgot", "steps": [{"actionType": "actElement", "method": "fill", "xpath": "/a", "arguments": ["__IDENTITY__"]}]}`
)

func ok(body string) extension.Response { return extension.Response{Status: 200, Body: body} }

func syncWith(t *testing.T, x *extension.Extension, list, flow extension.Response) extension.Synced {
	x.Fetch = func(_ context.Context, url, _ string) (extension.Response, error) {
		if strings.HasSuffix(url, "manifest=true") {
			return list, nil
		}
		return flow, nil
	}
	return x.Sync(t.Context(), extension.Server{Address: "http://127.0.0.1:1", Token: "t"})
}

func TestBadAnswersKeepTheCopy(t *testing.T) {
	newer := ok(strings.Replace(goodList, "01", "02", 1))
	but := func(old, text string) extension.Response { return ok(strings.Replace(goodFlow, old, text, 1)) }
	for said, answers := range map[string][2]extension.Response{
		"has format 3":          {newer, ok(`{"formatVersion": 3, "steps": {}}`)},
		"login type":            {newer, but("password", "passkey")},
		"ends too early":        {newer, ok(goodFlow[:90])},
		`"teleport" is unknown`: {newer, but("actElement", "teleport")},
		"not an http":           {newer, but("https://id", "file://id")},
		`it is for "other.com"`: {newer, but("example.com", "other.com")},
		"larger than the limit": {newer, ok(goodFlow + strings.Repeat(" ", extension.MaxAnswer))},
		"status 500: full":      {newer, {Status: 500, Body: `{"detail": "full"}`}},
		"status 502":            {{Status: 502, Body: "<html>"}},
		"refused the token":     {{Status: 401}},
		"not a list of sites":   {ok(`{}`)},
		"damaged at":            {ok(`{"domains": [{"domain": "../x", "version": "1"}]}`)},
	} {
		kept := memory{}
		x := &extension.Extension{Storage: kept}
		syncWith(t, x, ok(goodList), ok(goodFlow))
		before := maps.Clone(kept)
		synced := syncWith(t, x, answers[0], answers[1])
		for _, problem := range synced.Problems {
			synced.Error += problem.Reason
		}
		if !strings.Contains(synced.Error, said) || synced.Sites != 1 || !maps.Equal(before, kept) {
			t.Errorf("%s: %+v", said, synced)
		}
	}
}

func TestLookUp(t *testing.T) {
	kept := memory{}
	x := &extension.Extension{Storage: kept}
	syncWith(t, x, ok(goodList), ok(goodFlow))
	for address, wanted := range map[string]bool{
		"https://www.EXAMPLE.com/a": true, "https://id.example.com/": true, "https://shop.example.com/": false,
		"https://example.com.other.net/": false, "https://examp1e.com/": false, "https://example.com:8443/": false, "chrome://newtab/": false,
	} {
		if place, err := x.LookUp(t.Context(), address); err != nil || place.HasScript != wanted {
			t.Errorf("%s: %+v, %v", address, place, err)
		}
	}
	kept["flow/example.com"] = "{"
	if _, err := x.LookUp(t.Context(), "https://example.com"); err == nil {
		t.Error("a damaged copy was used")
	}
	if synced := syncWith(t, x, ok(goodList), ok(goodFlow)); synced.Downloaded != 1 {
		t.Errorf("a damaged copy was not replaced: %+v", synced)
	}
}

func TestTypedServers(t *testing.T) {
	for typed, wanted := range map[string]string{
		"\tlocalhost:7411/\n": "http://localhost:7411", "“Ops.Example.com”": "https://ops.example.com",
		"https://example.com/surefoot/#/log": "https://example.com/surefoot", "ftp://example.com": "", "": "",
	} {
		got, err := extension.Server{Address: typed, Token: "\u200bBearer abc\n"}.Clean()
		if (err != nil) != (wanted == "") || err == nil && got != (extension.Server{Address: wanted, Token: "abc"}) {
			t.Errorf("%q: %+v, %v", typed, got, err)
		}
	}
}

func TestRulesOfTheCommandHold(t *testing.T) {
	if extension.Cooldown != client.DefaultCooldown {
		t.Error("the cooldowns differ")
	}
	_, err := (&engine.Engine{NeverExplore: true}).Run(t.Context(), engine.Job{Flow: reset.Build, Identity: identity})
	if err == nil || !strings.Contains(err.Error(), "only replays") {
		t.Errorf("a build was not refused: %v", err)
	}
}
