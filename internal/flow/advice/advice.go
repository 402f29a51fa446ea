// Package advice holds what messages ask their reader to do, where the way to do it depends on the front end.
//
// Each phrase holds anywhere: in the console, for an agent, in a stored note. A front end that has
// a shorter way to say it, such as a flag or a field, puts that in its place with a Wording.
// It imports nothing of the project.
package advice

// Settings of a run. A %s stands for one word.
const (
	Identity      = "an identity to type"
	Value         = "a value named %s"
	GiveValue     = "give it as the value %s"
	AllowHost     = "add it to the allowed hosts"
	HostAllowed   = "%s among its allowed hosts"
	AllowUpload   = "allow its folder for uploads"
	SaveSignIn    = "save a sign-in named %s"
	Watch         = "Watch the browser during a run"
	UseWindow     = "Try a browser with a window"
	PassChallenge = "Run it where a person sees the page, and can pass the challenge"
)

// The choice of a vault's accounts.
const (
	Only   = "the list of sites to include"
	Except = "the list of sites to leave out"
	Weak   = "the search for reused or leaked passwords"
)

// The browser, the model and the stores.
const (
	NameBrowser  = "give the path of a browser"
	CheckBrowser = "check its installation, or choose another browser"
	BrowserURL   = "the browser's URL"
	UseBrowser   = "run it in a browser instead"
	AsBrowser    = "give it as the browser"
	Model        = "the model's name and address"
	RaiseLimits  = "raise those limits"
	ChooseData   = "choose another folder for the data"
	NameData     = "name a folder for the data"
	Database     = "the database's URL"
)

// Other things to do.
const (
	Reset         = "a reset of its own"
	LearnReset    = "a first reset learns"
	LearnSite     = "a first reset at %s learns"
	RunPlaybook   = "run it as a playbook"
	Rotate        = "only a rotation replays it"
	Record        = "record the way once"
	Annotate      = "in the site's annotations"
	ListScripts   = "the list of scripts for %s shows them"
	DeleteScript  = "delete the script instead"
	RestoreScript = "it can be restored from there"
	ImportScript  = "import it as a script"
	StorePlaybook = "store a playbook for %s"
	Compile       = "the compiled playbook"
)
