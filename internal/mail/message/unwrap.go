package message

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/url"
	"regexp"
	"strings"
)

const (
	maxWrappers = 8
	maxURL      = 8 << 10 // what common servers accept
)

// unwrap returns where a link leads, as far as the wrappers around it spell that out.
func unwrap(address string) string {
	for range maxWrappers {
		u, err := url.Parse(address)
		if err != nil || len(address) > maxURL {
			break
		}
		target := wrapped(u, address)
		if !webURL.MatchString(target) {
			break
		}
		address = target
	}
	return address
}

// wrapped knows a wrapper by its host, or by its path if senders put it on their own hosts.
// Any other URL that holds an address may lead anywhere.
func wrapped(u *url.URL, address string) string {
	host, query := strings.ToLower(u.Hostname()), u.Query()
	segments := append(strings.Split(strings.TrimPrefix(u.EscapedPath(), "/"), "/"), "")
	second, _ := url.PathUnescape(segments[1])
	proofpoint := within(host, "urldefense.com") || within(host, "urldefense.proofpoint.com")
	switch {
	case within(host, "safelinks.protection.outlook.com"):
		return query.Get("url")
	case host == "www.google.com" && u.Path == "/url":
		return query.Get("q")
	case proofpoint && segments[0] == "v2":
		target, _ := url.PathUnescape(strings.NewReplacer("-", "%", "_", "/").Replace(query.Get("u")))
		return target
	case proofpoint && segments[0] == "v3":
		return proofpointTarget(address)
	case within(host, "pstmrk.it") && strings.HasSuffix(segments[0], "s"):
		return "https://" + second
	case within(host, "pstmrk.it"):
		return "http://" + second
	case segments[0] == "L0" || segments[0] == "CL0": // Amazon SES
		return second
	case segments[0] == "c" && strings.HasPrefix(second, "eJ"):
		return mailgunTarget(second)
	case strings.HasPrefix(u.Path, "/track/click"):
		return mandrillTarget(query.Get("p"))
	}
	return ""
}

// decode64 reads either alphabet of base64, and returns nil for broken text.
func decode64(text string) []byte {
	decoded, err := base64.RawURLEncoding.DecodeString(strings.NewReplacer("+", "-", " ", "-", "/", "_", "=", "").Replace(text))
	if err != nil {
		return nil
	}
	return decoded
}

func mailgunTarget(packed string) string {
	r, err := zlib.NewReader(bytes.NewReader(decode64(packed)))
	if err != nil {
		return ""
	}
	unpacked, err := io.ReadAll(io.LimitReader(r, maxURL))
	if err != nil || len(unpacked) == maxURL {
		return ""
	}
	fields, _ := url.ParseQuery(string(unpacked))
	return fields.Get("l")
}

func mandrillTarget(packed string) string {
	var outer struct{ P string }
	var inner struct{ URL string }
	if json.Unmarshal(decode64(packed), &outer) != nil || json.Unmarshal([]byte(outer.P), &inner) != nil {
		return ""
	}
	return inner.URL
}

var (
	proofpointV3 = regexp.MustCompile(`/v3/__(.+?)__;([\w-]*)!`)
	starred      = regexp.MustCompile(`\*\*[\w-]|\*`)
)

// proofpointTarget restores the characters that were moved to the link's tail.
// One star stands for one of them. Two stars and a base64 digit stand for that many, plus two.
func proofpointTarget(address string) string {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	found := proofpointV3.FindStringSubmatch(address)
	if found == nil {
		return ""
	}
	moved, complete := []rune(string(decode64(found[2]))), true
	target := starred.ReplaceAllStringFunc(found[1], func(stars string) string {
		n := 1
		if len(stars) > 1 {
			n = strings.IndexByte(digits, stars[2]) + 2
		}
		if n > len(moved) {
			complete = false
			return ""
		}
		restored := string(moved[:n])
		moved = moved[n:]
		return restored
	})
	if !complete {
		return ""
	}
	return target
}
