//go:build !unix

package kdbx

import (
	"io/fs"
	"os"
)

// On Windows a new file takes its folder's permissions, and a folder cannot be synced.

func copyAccess(*os.File, fs.FileInfo) error { return nil }

func syncFolder(string) error { return nil }
