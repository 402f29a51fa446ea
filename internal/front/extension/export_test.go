package extension

// Stored returns a new value of the type that is kept under a prefix.
var Stored = map[string]func() any{
	flowPrefix:  func() any { return new(flow) },
	entryPrefix: func() any { return new(entry) },
	localPrefix: func() any { return new(local) },
}
