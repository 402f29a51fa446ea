package mask

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/script"
)

// What stands for an address or a phone number that is not the identity.
const (
	Address = "[address]"
	Phone   = "[phone]"
)

const (
	letters = `\p{Latin}\p{Cyrillic}\p{Greek}\d`
	stars   = `*•●∙·…`
)

var (
	address = regexp.MustCompile(`[` + letters + stars + `_][` + letters + stars + `_.'+%-]*(@|%(25)*40)` +
		`[` + letters + stars + `-]+(\.+[` + letters + stars + `-]+)+`)
	phone   = regexp.MustCompile(`[+(]*[\d` + stars + `][\d` + stars + ` ()-]{3,}\d`)
	starred = regexp.MustCompile(`([` + stars + `]|\.\.\.)+`)
)

// maskAddresses also knows the identity when the site has starred out a part of it.
func maskAddresses(text, identity string) string {
	if !strings.Contains(text, "@") && !strings.Contains(text, "%") {
		return text
	}
	return address.ReplaceAllStringFunc(text, func(found string) string {
		parts := starred.Split(found, -1)
		for i, part := range parts {
			parts[i] = regexp.QuoteMeta(part)
		}
		if len(parts) > 1 && regexp.MustCompile("(?i)^"+strings.Join(parts, ".*")+"$").MatchString(identity) {
			return script.Identity
		}
		return Address
	})
}

// A date has eight digits, and a phone number with its area code more.
const fewestDigits = 9

func maskPhones(text string) string {
	if !enoughForPhone(text, true) {
		return text
	}
	return phone.ReplaceAllStringFunc(text, func(found string) string {
		if enoughForPhone(found, found[0] == '+') {
			return Phone
		}
		return found
	})
}

func enoughForPhone(text string, international bool) bool {
	digits, hidden := 0, 0
	for _, r := range text {
		if unicode.IsDigit(r) {
			digits++
		} else if (r == '*' || r > unicode.MaxASCII) && strings.ContainsRune(stars, r) {
			hidden++
		}
	}
	return digits >= fewestDigits || hidden >= 3 || international && digits >= fewestDigits-2
}

// ReplaceAddresses puts the identity's placeholder where a script from elsewhere has a literal address.
func ReplaceAddresses(text string) string {
	return address.ReplaceAllString(text, script.Identity)
}
