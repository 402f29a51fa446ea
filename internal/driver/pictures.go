package driver

import (
	"net/url"
	"regexp"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/language/classify"
)

var (
	mediaFile = regexp.MustCompile(`(?i)\.(png|jpe?g|gif|webp|avif|svg|ico|bmp|woff2?|[ot]tf|eot|mp[34]|webm|og[gav]|wav|m4a|mov)$`)
	// Such a query only names the file's version.
	versionQuery = regexp.MustCompile(`^((v|ver|version)=)?[\w.-]*$`)
)

// isDecoration reports whether a picture, a font or a clip is only a file to be shown. Any other address of the site's may tell its server something.
func (f *filter) isDecoration(r tab.Outgoing) bool {
	own := f.hosts.Allows(r.URL)
	u, err := url.Parse(r.URL)
	return r.Media && err == nil && !classify.IsChallengeURL(r.URL, own) && (!own || mediaFile.MatchString(u.Path) && versionQuery.MatchString(u.RawQuery))
}

// SkippedPictures reports whether the page was left without any, or without a part of its layout.
func (d *Driver) SkippedPictures() bool { return d.filter.skipped.Load() }
