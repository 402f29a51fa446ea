package annotation

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Version is the format version that this package reads and writes.
const Version = 1

// A File holds the annotations of all sites, by key.
type File struct {
	Version int                    `json:"version"`
	Sites   map[string]*Annotation `json:"sites"`

	Unknown jsondoc.Unknown `json:"-"`
}

// Parse reads service-annotations.json. A bare object of sites, with no
// version around it, is read too.
func Parse(data []byte) (*File, error) {
	doc, err := jsondoc.Read(data)
	if err != nil {
		return nil, err
	}
	version, err := doc.Version("annotations", Version)
	if err != nil {
		return nil, err
	}
	f, root := new(File), jsontext.Pointer("")
	switch {
	case doc.Has("sites"):
		err, root = doc.Decode(f), "/sites"
	case version == 0:
		err = doc.Decode(&f.Sites)
	default:
		err = doc.Errorf("/sites", `it is missing; put the sites inside "sites": { }`)
	}
	if err != nil {
		return nil, err
	}

	written := f.Sites
	f.Version, f.Sites = Version, make(map[string]*Annotation, len(written))
	for _, name := range slices.Sorted(maps.Keys(written)) {
		a, at := written[name], string(root.AppendToken(name))
		key, err := site.ParseKey(name)
		switch {
		case a == nil:
			continue
		case err != nil:
			return nil, doc.Errorf(at, "%v", err)
		case f.Sites[key] != nil:
			return nil, doc.Errorf(at, "another entry is also for %s; merge the two", key)
		}
		for i, flag := range a.Flags {
			a.Flags[i] = Flag(tidy(string(flag)))
		}
		// Unlike a flag, a login type decides whether mail is sent, so a typo must not pass.
		if a.LoginType = LoginType(tidy(string(a.LoginType))); a.LoginType != "" && !slices.Contains(LoginTypes, a.LoginType) {
			return nil, doc.Errorf(at+"/loginType", "%.40q is not a login type; write password, otp, sso_only or magic_link", a.LoginType)
		}
		f.Sites[key] = a
	}
	return f, nil
}

var underscores = strings.NewReplacer("-", "_", " ", "_")

func tidy(word string) string {
	return underscores.Replace(strings.ToLower(strings.TrimSpace(word)))
}

// Marshal returns the file as it is stored, with its sites in order.
func (f *File) Marshal() ([]byte, error) {
	current := *f
	current.Version = Version
	return jsondoc.Marshal(&current)
}
